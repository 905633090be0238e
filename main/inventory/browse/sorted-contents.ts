import type { SortKey } from '../../../shared/contract/inventory.ts';
import type { Folder } from '../../catalog/folders.ts';
import type { ListingReader } from '../../catalog/listing/codec.ts';
import { growthOfChildren } from '../growth.ts';
import { type Contents, contentsOf, sizeOf } from './contents.ts';
import { growthOfMember, newestOf } from './describe-item.ts';
import type { Lens } from './lens.ts';
import { NameKeys } from './name-order.ts';
import { Ranks } from './ranks.ts';
import type { View } from './view.ts';

export interface SortedContents {
  contents: Contents;
  /** The numbers of the members that the lens shows, in the order asked for. */
  ranks: Ranks;
  growth: Map<string, number>;
}

// A list that scrolls asks for page after page of the same folder.
const remembered = new WeakMap<View['store'], { key: string; sorted: SortedContents }>();

export function sortedContents(
  view: View,
  parent: Folder,
  lens: Lens,
  { sort, reverse }: { sort: SortKey; reverse: boolean },
): SortedContents {
  const { store, baseline } = view;
  const key = [store.catalog.revision(), parent.id, sort, reverse, lens.key].join();
  const last = remembered.get(store);
  if (last?.key === key) return last.sorted;

  const contents = contentsOf(store.catalog, parent);
  const growth = baseline ? growthOfChildren(store, parent, baseline.scan) : new Map<string, number>();
  const names = new NameKeys();
  const figures: Record<SortKey, (entry: ListingReader, folder: Folder | undefined) => number> = {
    name: (entry) => names.add(entry),
    allocated: (entry, folder) => sizeOf(entry, folder, 'allocated'),
    logical: (entry, folder) => sizeOf(entry, folder, 'logical'),
    files: (_, folder) => folder?.files ?? 0,
    modified: newestOf,
    change: (entry, folder) =>
      growthOfMember(view, { entry, folder }, growth.size ? growth.get(entry.name) : undefined) || 0,
  };
  const zone = lens.zoneAt(view.place.path);
  const shown: number[] = [];
  const keys: number[] = [];
  contents.forEach((entry, folder, index) => {
    const bytes = lens.bytesOf(entry, folder, zone);
    const figure = bytes === null ? 0 : sort === lens.size ? bytes : figures[sort](entry, folder);
    keys.push(Number.isNaN(figure) ? -Number.MAX_VALUE : figure);
    if (bytes !== null) shown.push(index);
  });
  const sign = reverse ? -1 : 1;
  const ranks = new Ranks(
    shown,
    sort === 'name'
      ? (a, b) => sign * (names.compare(keys[a] as number, keys[b] as number) || a - b)
      : (a, b) => sign * (Math.sign((keys[b] as number) - (keys[a] as number)) || a - b),
  );
  const sorted = { contents, ranks, growth };
  remembered.set(store, { key, sorted });
  return sorted;
}
