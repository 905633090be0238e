import { EntryType } from '../../platform/lister.ts';
import type { StoredChange } from '../history.ts';
import {
  CHUNK_ENTRIES,
  type Chunk,
  forEachEntry,
  inodeOf,
  type ListingReader,
  packFirstSeen,
  type StoredChunk,
} from '../listing/codec.ts';
import { isEntered, isHardLink } from '../listing/tally.ts';
import { NameIndex } from './name-index.ts';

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
  // No entry takes less than eight bytes.
  const capacity = before.reduce((sum, { chunk }) => sum + Math.min(CHUNK_ENTRIES, chunk.length >> 3), 1);
  const places = new NameIndex(capacity);
  const firstSeen = new Uint32Array(capacity);
  const weights = new Float64Array(capacity);
  const wasFolder = new Uint8Array(capacity);
  const weighBefore = weigher();
  let count = 0;
  forEachEntry(before, (entry) => {
    places.set(entry, count);
    firstSeen[count] = entry.firstSeen;
    weights[count] = weighBefore(entry);
    wasFolder[count++] = Number(entry.type === EntryType.directory);
  });

  const changes: Comparison['changes'] = [];
  let own = 0;
  let sightChanged = false;
  const weighAfter = weigher();
  const packed = after.map((chunk) => {
    const scans: number[] = [];
    forEachEntry([chunk], (entry) => {
      const place = places.get(entry);
      const [was, is] = [weights[place] ?? 0, weighAfter(entry)];
      const bytes = is - was || 0;
      const kept = wasFolder[place] === Number(entry.type === EntryType.directory);
      if (place >= 0) {
        sightChanged ||= Number.isNaN(was) !== Number.isNaN(is);
        weights[place] = 0;
      }
      scans.push(kept ? (firstSeen[place] ?? scan) : scan);
      own += bytes;
      if (kept && Math.abs(bytes) >= LARGE_CHANGE) changes.push({ kind: 'file', name: entry.name, bytes });
      if (!kept && isEntered(entry, entry.skipped)) changes.push({ kind: 'appeared', name: entry.name, bytes: 0 });
    });
    return packFirstSeen(scans);
  });
  // What is left belongs to entries that have gone.
  for (const weight of weights.subarray(0, count)) own -= weight || 0;
  if (own !== 0) changes.push({ kind: 'own', name: '', bytes: own });
  return { firstSeen: packed, changes, sightChanged };
}
