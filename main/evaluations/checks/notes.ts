import { basename, dirname, join, resolve } from 'node:path';
import { NOTE_SCOPES, type NoteScope } from '../../../shared/model/reports.ts';
import { decodeName } from '../../../shared/names.ts';
import { stubNamesFor } from '../../inventory/stub-names.ts';
import type { Inquiry } from '../inquiry.ts';
import type { Passage } from '../notes/note-facts.ts';
import { shortHash } from '../short-hash.ts';
import { maskWords } from '../text/quote.ts';
import type { Span } from '../text/text.ts';
import { changedBefore } from './old-files.ts';
import { isPresent } from './presence.ts';
import type { Note } from './texts.ts';

const STALE_DAYS = 90;

export type ScopedNote = Note & { scope: NoteScope };

const quote = ({ path, version }: Note, span: Span) => ({ path, version, span });

/** Widest scope first, then by path: the order in which a paragraph is best kept. */
export const byReach = (a: ScopedNote, b: ScopedNote): number =>
  NOTE_SCOPES.indexOf(a.scope) - NOTE_SCOPES.indexOf(b.scope) || (a.path < b.path ? -1 : 1);

export async function checkNotes(inquiry: Inquiry, notes: ScopedNote[]): Promise<void> {
  for (const note of notes) {
    await checkIndex(inquiry, note);
    const { path, facts, scope } = note;
    const at = ({ lines, span }: Passage) => ({ path, lines, quotes: [quote(note, span)] });
    if (facts.aboutUser && scope === 'project') {
      inquiry.suspects.push({ kind: 'wrong_scope', ...at(facts.aboutUser), grounds: { code: 'user-note' } });
    }
    const modifiedAt = changedBefore(note, STALE_DAYS);
    if (facts.mention && modifiedAt) {
      inquiry.suspects.push({ kind: 'stale', ...at(facts.mention), grounds: { code: 'old-note', modifiedAt } });
    }
  }
  checkRepeats(inquiry, notes);
}

/** What a link may mean, likeliest first. People write it escaped or not, and systems compose accents or not. */
function meaningsOf(target: string, folder: string, home: string): string[] {
  const bare = target.replace(/[#?].*/s, '');
  const unescaped = bare.replace(/(%[\da-f]{2})+/gi, (escapes) =>
    decodeName(Buffer.from(escapes.replaceAll('%', ''), 'hex')),
  );
  const spellings = [unescaped, bare, target, unescaped.replaceAll('\\', '/').replace(/\s/g, ' ').trim()]
    .filter((spelling) => !spelling.includes('\0'))
    .flatMap((spelling) => [spelling, spelling.normalize('NFC'), spelling.normalize('NFD')]);
  const paths = [...new Set(spellings)].map((spelling) =>
    resolve(
      folder,
      spelling.replace(/^~(?=[\\/])/, () => home),
    ),
  );
  return [...paths, ...paths.flatMap((path) => stubNamesFor(basename(path)).map((stub) => join(dirname(path), stub)))];
}

async function checkIndex(inquiry: Inquiry, index: Note): Promise<void> {
  const { path, folder, facts } = index;
  for (const links of Map.groupBy(facts.links, ({ lines }) => lines[0]).values()) {
    const dead: { link: Passage & { removal: Span | null }; target: string; absent: string }[] = [];
    for (const link of links) {
      await inquiry.pace();
      const meanings = link.target === null ? [] : meaningsOf(link.target, folder, inquiry.machine.home);
      const [absent] = meanings;
      if (link.target === null || absent === undefined) continue;
      const best = meanings.values().map((meaning) => isPresent(inquiry, meaning));
      const present = best.find((answer) => answer !== false);
      if (present === null) inquiry.unchecked.add('unreadable', path, 'dead_link');
      if (present === undefined) dead.push({ link, target: link.target, absent });
    }
    if (!dead[0]) continue;
    const { link, target } = dead[0];
    // A line that also links to something that is there has to stay.
    const canGo = dead.length === links.length;
    const premises = dead.map(({ absent }) => ({ path: absent, version: null }));
    inquiry.suspects.push({
      kind: 'dead_link',
      path,
      lines: link.lines,
      identity: shortHash(target),
      grounds: { code: 'missing-note', target: maskWords(target) },
      quotes: [quote(index, link.removal ?? link.span)],
      edit: canGo ? { action: 'drop-line', premises } : undefined,
    });
  }
}

function checkRepeats({ suspects }: Inquiry, notes: ScopedNote[]): void {
  const all = notes.flatMap((note) => note.facts.paragraphs.map((paragraph) => ({ note, ...paragraph })));
  for (const [hash, [kept, ...others]] of Map.groupBy(all, (paragraph) => paragraph.hash)) {
    if (!kept) continue;
    const keeper = kept.note;
    for (const { note, lines, span, removal } of others.filter(({ note }) => note !== keeper)) {
      const across = note.folder === keeper.folder ? 'notes' : keeper.scope === 'project' ? 'projects' : 'scopes';
      const premises = [{ path: keeper.path, version: keeper.version }];
      suspects.push({
        kind: 'duplicate',
        path: note.path,
        lines,
        related: [keeper.path],
        identity: hash,
        grounds: { code: 'repeated-paragraph', across },
        quotes: [quote(note, removal ?? span)],
        edit: removal ? { action: 'remove-paragraph', premises } : undefined,
      });
    }
  }
}
