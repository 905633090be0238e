import { EntryType, type RawEntry } from '../platform/lister.ts';

/**
 * Summed over a folder, it tells whether the folder still holds what was scanned. Subfolders and files with content
 * are only counted, since each is looked up by name anyway. Links and empty files are known by their change time.
 */
export function listingMark({ type, logical, changed }: RawEntry): number {
  if (type === EntryType.directory || (type === EntryType.file && logical > 0)) return 1;
  return 2 + (Math.abs(changed) % 2 ** 31 || 0);
}
