import { isoTime } from '../../../shared/time.ts';
import type { Inquiry } from '../inquiry.ts';
import type { SeenFile, Visit } from '../survey.ts';

const SMALLEST_BYTES = 100 * 1024 * 1024;
const YEAR_DAYS = 365;
const DAY_MS = 86_400_000;

/** When a file was last changed, if that is known to be at least so many days ago. */
export function changedBefore({ modified }: SeenFile, days: number): string | null {
  return Date.now() - modified / 1000 >= days * DAY_MS ? isoTime(modified / 1000) : null;
}

export function checkOldFiles({ suspects }: Inquiry, { area, files }: Visit): void {
  for (const file of area.isInstalled ? [] : files.values()) {
    const { path, logical, allocated } = file;
    const modifiedAt = logical >= SMALLEST_BYTES && changedBefore(file, YEAR_DAYS);
    if (!modifiedAt) continue;
    suspects.push({
      kind: 'stale',
      path,
      lines: null,
      weight: allocated,
      grounds: { code: 'old-file', bytes: logical, modifiedAt },
      removals: [{ path, bytes: allocated }],
    });
  }
}
