import { EntryType } from '../../platform/lister.ts';
import type { StoredChange } from '../history.ts';
import {
  type Chunk,
  forEachEntry,
  inodeOf,
  type ListingReader,
  packFirstSeen,
  type StoredChunk,
} from '../listing/codec.ts';
import { isEntered, isHardLink } from '../listing/tally.ts';

/** A file that changes by less is only counted with its folder. */
const LARGE_CHANGE = 2 ** 20;

export interface Comparison {
  /** For each new chunk, the scan that first saw each name. */
  firstSeen: StoredChunk['firstSeen'][];
  changes: Omit<StoredChange, 'folder'>[];
  /** Whether an entry that stayed is measured now and was not before, or the other way round. */
  sightChanged: boolean;
}

/** Gives each entry's part in its folder's own growth, or `NaN` if it was not measured. */
function weigher(): (entry: ListingReader) => number {
  const linked = new Set<number | bigint>();
  return (entry) => {
    if (entry.skipped !== null || entry.error !== null) return Number.NaN;
    if (entry.type === EntryType.directory) return 0;
    if (!isHardLink(entry, null)) return entry.allocated;
    const inode = inodeOf(entry);
    return linked.size < linked.add(inode).size ? entry.allocated : 0;
  };
}

/** What was hidden before, or is hidden now, neither grew nor shrank. */
export function compareListings(before: StoredChunk[], after: Chunk[], scan: number): Comparison {
  const places = new Map<string, number>();
  const firstSeen: number[] = [];
  const weights: number[] = [];
  const wasFolder: boolean[] = [];
  const weighBefore = weigher();
  forEachEntry(before, (entry) => {
    places.set(entry.name, weights.length);
    firstSeen.push(entry.firstSeen);
    weights.push(weighBefore(entry));
    wasFolder.push(entry.type === EntryType.directory);
  });

  const changes: Comparison['changes'] = [];
  let own = 0;
  let sightChanged = false;
  const weighAfter = weigher();
  const packed = after.map((chunk) => {
    const scans: number[] = [];
    forEachEntry([chunk], (entry) => {
      const { name } = entry;
      const place = places.get(name);
      const [was, is] = [place === undefined ? 0 : (weights[place] ?? 0), weighAfter(entry)];
      const bytes = is - was || 0;
      sightChanged ||= place !== undefined && Number.isNaN(was) !== Number.isNaN(is);
      const kept = place !== undefined && wasFolder[place] === (entry.type === EntryType.directory);
      places.delete(name);
      scans.push(kept ? (firstSeen[place] ?? scan) : scan);
      own += bytes;
      if (kept && Math.abs(bytes) >= LARGE_CHANGE) changes.push({ kind: 'file', name, bytes });
      if (!kept && isEntered(entry, entry.skipped)) changes.push({ kind: 'appeared', name, bytes: 0 });
    });
    return packFirstSeen(scans);
  });
  for (const place of places.values()) own -= weights[place] || 0;
  if (own !== 0) changes.push({ kind: 'own', name: '', bytes: own });
  return { firstSeen: packed, changes, sightChanged };
}
