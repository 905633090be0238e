import { findDuplicates } from '../../duplicates/find.ts';
import { largestGroups } from '../../duplicates/stored.ts';
import { isWithin } from '../../platform/paths.ts';
import type { Inquiry } from '../inquiry.ts';

const LARGEST_GROUPS = 20;

/** The finder compares every approved root, so the copy to keep may lie outside the places asked about. */
export async function checkCopies(inquiry: Inquiry, places: string[]): Promise<void> {
  const { store, signal } = inquiry;
  const isAsked = (path: string) => places.some((place) => isWithin(path, place));
  const justScanned = inquiry.roots.every(({ path }) => isAsked(path));
  await findDuplicates({ minSize: 1, justScanned }, { store, signal, progress: () => inquiry.progress('comparing') });
  for (const group of largestGroups(store, LARGEST_GROUPS, places)) {
    const { id, keeper, paths, count, logicalBytes } = group;
    const extras = group.suggested.filter(isAsked);
    const [path = keeper] = extras;
    const bytes = Math.round(group.reclaimableBytes / group.suggestedCount);
    inquiry.suspects.push({
      kind: 'duplicate',
      path,
      lines: null,
      related: paths.filter((other) => other !== path),
      identity: id,
      weight: group.reclaimableBytes,
      grounds: { code: 'copies', count, bytes: logicalBytes },
      removals: extras.map((extra) => ({ path: extra, bytes, keeper })),
    });
  }
}
