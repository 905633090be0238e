import { isAbsolute } from 'node:path';
import { childPath } from '../../platform/paths.ts';
import { isPersonal } from '../areas.ts';
import type { Inquiry } from '../inquiry.ts';
import type { Visit } from '../survey.ts';
import { maskWords } from '../text/quote.ts';
import { isPresent } from './presence.ts';

export async function checkLinks(inquiry: Inquiry, visit: Visit): Promise<void> {
  for (const { path, target } of isPersonal(visit.area) ? visit.links : []) {
    await inquiry.pace();
    const present = isPresent(inquiry, isAbsolute(target) ? target : childPath(visit.path, target));
    if (present === null) inquiry.unchecked.add('unreadable', path, 'dead_link');
    if (present !== false) continue;
    inquiry.suspects.push({
      kind: 'dead_link',
      path,
      lines: null,
      grounds: { code: 'dangling-link', target: maskWords(target) },
      removals: [{ path, bytes: 0 }],
    });
  }
}
