import { isPreviewable, type Preview } from '../../../shared/model/item.ts';
import { platform } from '../../platform/index.ts';
import { hangingPaths } from '../../platform/mount-table.ts';
import { isWithin } from '../../platform/paths.ts';
import { startThread } from '../../platform/thread.ts';
import { describeItem } from './describe-item.ts';
import { memberAt } from './folder-page.ts';
import type { View } from './view.ts';

/** Reads a scanned image through the gate, on a thread of its own so that a slow disk holds up no query. */
export async function previewImage(view: View): Promise<Preview> {
  const { path } = view.place;
  const item = describeItem(view, memberAt(view), path, undefined);
  if (!isPreviewable(item)) return { outcome: 'not-an-image' };
  if (!view.available) return { outcome: 'unavailable' };
  const canHang = hangingPaths(platform.mounts()).some((mount) => isWithin(path, mount));
  if (canHang || item.cloudState === 'CLOUD_ONLY') return { outcome: 'not-local' };
  return new Promise((resolve, reject) => {
    const thread = startThread<never, Preview>('preview', { workerData: path });
    thread.onMessage(resolve);
    thread.onExit(reject);
  });
}
