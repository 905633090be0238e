import { workerData } from 'node:worker_threads';
import { PREVIEW_LIMITS, type Preview } from '../../../shared/model/item.ts';
import { threadParent } from '../../platform/thread.ts';
import { readSmallFile } from '../read-gate.ts';
import { imageSize } from './image-size.ts';

function readImage(path: string): Preview {
  const read = readSmallFile(path, PREVIEW_LIMITS.bytes);
  if (read.outcome === 'placeholder') return { outcome: 'not-local' };
  if (read.outcome !== 'read') return { outcome: read.outcome === 'too-large' ? 'too-large' : 'unreadable' };
  const size = imageSize(read.value);
  if (!size) return { outcome: 'not-an-image' };
  if (size[0] * size[1] > PREVIEW_LIMITS.pixels) return { outcome: 'too-large' };
  return { outcome: 'read', content: new Uint8Array(read.value), width: size[0], height: size[1] };
}

threadParent<Preview, never>()?.send(readImage(workerData));
