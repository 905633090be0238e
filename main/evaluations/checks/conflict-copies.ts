import { sameFiles } from '../../duplicates/same-bytes.ts';
import { CONFLICT_MARK } from '../../inventory/cloud-state.ts';
import { childPath } from '../../platform/paths.ts';
import type { Inquiry } from '../inquiry.ts';
import type { SeenFile, Visit } from '../survey.ts';
import { reasonFor } from '../unchecked.ts';

export async function checkConflictCopies(inquiry: Inquiry, { path, files, memory }: Visit): Promise<void> {
  function differs(original: SeenFile, copy: SeenFile): boolean | null {
    if (original.logical !== copy.logical) return true;
    inquiry.filesRead += 2;
    const sameness = sameFiles(original.path, copy.path);
    if (sameness.outcome !== 'not-compared') return sameness.outcome === 'different';
    inquiry.unchecked.add(reasonFor(sameness.refusal), copy.path, 'contradiction');
    return null;
  }

  for (const copy of files.values()) {
    const name = copy.name.replace(CONFLICT_MARK, '');
    if (name === copy.name) continue;
    await inquiry.pace();
    const original = files.get(name);
    if (!original) {
      const isOutOfReach = inquiry.unchecked.has(childPath(path, name), 'contradiction');
      if (isOutOfReach) inquiry.unchecked.add('placeholder', copy.path, 'contradiction');
    } else if (memory.recall(`${copy.name}/`, `${original.version} ${copy.version}`, () => differs(original, copy))) {
      inquiry.suspects.push({
        kind: 'contradiction',
        path: copy.path,
        lines: null,
        related: [original.path],
        grounds: { code: 'conflict-copy' },
        removals: [{ path: copy.path, bytes: copy.allocated }],
      });
    }
  }
}
