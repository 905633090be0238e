import { StowageError } from '../../../shared/failure.ts';
import { formatCount } from '../../../shared/format.ts';

/** Each is far above a real scan's, and keeps a wrong file from filling the memory or the disk. */
export const LIMITS = {
  fileBytes: 16e9,
  entries: 50_000_000,
  entriesInFolder: 5_000_000,
  trees: 1000,
  depth: 10_000,
  /** With this for a name and for a link's target, a chunk's offsets always fit. */
  nameBytes: 4096,
  recordBytes: 1_000_000,
};

export function checkLimit(limit: keyof typeof LIMITS, found: number, file: string): void {
  if (found > LIMITS[limit])
    throw new StowageError(`import-limit-${limit}`, { file, most: formatCount(LIMITS[limit]) });
}
