import { StowageError } from '../../../shared/failure.ts';
import type { MapNode } from '../../../shared/model/item.ts';
import { type Folder, isListed } from '../../catalog/folders.ts';
import type { Store } from '../../catalog/store.ts';
import { Contents, sizeOf } from './contents.ts';
import { contentTypeOf, typeOf } from './describe-item.ts';
import { openFolder } from './folder-page.ts';
import { viewOf } from './view.ts';

// Shares of the whole map. At 1,000 by 700 pixels, the smallest box is 9 pixels square and the smallest opened 35.
const SMALLEST_BOX = 1 / 8000;
const SMALLEST_OPENED = 1 / 600;
const DEEPEST = 8;
const MOST_BOXES = 6000;

/** The largest things below a folder, nested, and few enough to draw. */
export function mapFolder(store: Store, path: string, size: 'allocated' | 'logical'): MapNode {
  const view = viewOf(store, path);
  const top = view.chain[view.place.names.length - 1];
  if (!top) throw new StowageError('not-scanned', { path });
  const whole = top[size];
  const folderBox = (folder: Folder, name: string): MapNode => {
    const partial = !isListed(folder) || folder.errors > 0 || view.isUnfinished(folder);
    return { name, type: 'directory', bytes: folder[size], ...(partial && { lowerBound: true }) };
  };

  const map = folderBox(top, view.place.path);
  // Breadth first, so that the boxes run out at the deepest level.
  const queue = openFolder(view) ? [{ box: map, folder: top, depth: 0 }] : [];
  let boxes = 0;
  for (const { box, folder: parent, depth } of queue) {
    if (boxes > MOST_BOXES) break;
    const children: MapNode[] = [];
    const rest = { name: '', type: 'rest' as const, bytes: 0, count: 0 };
    new Contents(store.catalog, parent.id).forEach((entry, folder) => {
      const bytes = sizeOf(entry, folder, size) || 0;
      if (bytes === 0 || bytes < whole * SMALLEST_BOX || children.length >= MOST_BOXES) {
        rest.bytes += bytes;
        rest.count++;
        return;
      }
      const { name } = entry;
      const contentType = folder ? null : contentTypeOf(name);
      const child = folder
        ? folderBox(folder, name)
        : { name, type: typeOf(entry), bytes, ...(contentType && { contentType }) };
      children.push(child);
      if (folder && depth < DEEPEST && bytes >= whole * SMALLEST_OPENED && !view.isClosed(name)) {
        queue.push({ box: child, folder, depth: depth + 1 });
      }
    });
    boxes += children.length;
    box.children = children.sort((a, b) => b.bytes - a.bytes);
    if (rest.bytes > 0) children.push(rest);
  }
  return map;
}
