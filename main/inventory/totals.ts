import type { Totals } from '../../shared/model/item.ts';
import { type Folder, NO_FOLDER, subfolder } from '../catalog/folders.ts';
import { Sums } from '../catalog/listing/tally.ts';
import type { Store } from '../catalog/store.ts';
import { overlapCorrection } from '../catalog/tree/hard-links.ts';
import { outermost, type Place } from './place.ts';

export function toTotals({ files, directories, logical, allocated, reclaimable, cloud }: Folder | Sums): Totals {
  return {
    files,
    directories,
    logicalBytes: logical,
    allocatedBytes: allocated,
    reclaimableBytes: reclaimable,
    cloudBytes: cloud,
  };
}

/** The totals of several folders together, with what they share counted once. */
export function combinedTotals(store: Store, places: Place[]): Totals {
  const sums = new Sums();
  for (const [key, onVolume] of Map.groupBy(outermost(store, places), ({ root }) => root.volume.key)) {
    const folders = onVolume.flatMap(({ folder }) => folder ?? []);
    for (const folder of folders) sums.add(folder);
    const top = subfolder(store.catalog, NO_FOLDER, key);
    const ids = folders.map(({ id }) => id);
    if (top) sums.add(overlapCorrection(store.catalog, top.id, ids));
  }
  return toTotals(sums);
}
