import { encodeName } from '../../../shared/names.ts';
import { secretPlaceOf } from '../../evidence/program-owned.ts';
import { childPath } from '../../platform/paths.ts';
import { isPersonal } from '../areas.ts';
import { type Examined, examine, LARGEST_TEXT } from '../examine.ts';
import type { Inquiry } from '../inquiry.ts';
import { INDEX_NAME, isNoteName } from '../notes/folders.ts';
import type { NoteFacts } from '../notes/note-facts.ts';
import { versionOf } from '../patch.ts';
import type { SeenFile, Visit } from '../survey.ts';
import { reasonFor } from '../unchecked.ts';

export interface Note extends SeenFile {
  folder: string;
  facts: NoteFacts;
}

/** Looks for secrets in a folder's text files, or in its notes alone, and gives the notes. */
export async function readTexts(inquiry: Inquiry, visit: Visit, only?: 'notes'): Promise<Note[]> {
  if (visit.area.mayHoldKeys) return [];
  const { unchecked } = inquiry;
  // An index that is only in the cloud still makes notes of its neighbours.
  const hasIndex = visit.files.has(INDEX_NAME) || unchecked.has(childPath(visit.path, INDEX_NAME), 'dead_link');
  const holdsNotes = hasIndex && isPersonal(visit.area);
  const notes: Note[] = [];
  for (const file of visit.files.values()) {
    await inquiry.pace();
    const { name, path, version } = file;
    const isNote = holdsNotes && isNoteName(name);
    if (file.logical === 0 || (only && !isNote)) continue;
    if (secretPlaceOf(path).some(({ code }) => code === 'credential-store')) {
      unchecked.add('exempt', path, 'secret');
      continue;
    }
    const examined = visit.memory.recall(name, `${version} ${isNote}`, () => read(inquiry, visit, file, isNote));
    if (examined === 'too-large') unchecked.add('too-large', path, isNote ? null : 'secret');
    if (examined === null || typeof examined === 'string') continue;
    inquiry.filesChecked++;
    if (examined.note === null) unchecked.add('too-slow', path);
    if (examined.note) notes.push({ ...file, folder: visit.path, facts: examined.note });
    for (const { rules, lines, span, identity } of examined.secrets ?? []) {
      inquiry.suspects.push({
        kind: 'secret',
        path,
        lines,
        identity,
        weight: visit.synced ? 1 : 0,
        grounds: { code: 'secret', rules, synced: visit.synced, tracked: null },
        quotes: [{ path, version, span }],
        edit: { action: 'mask-secret', premises: [] },
      });
    }
  }
  inquiry.progress('reading');
  return notes;
}

function read(inquiry: Inquiry, visit: Visit, { name, path, version }: SeenFile, isNote: boolean): Examined | null {
  inquiry.progress('reading');
  const read = inquiry.gate.read(visit.path, encodeName(name), { limit: LARGEST_TEXT }, (file) =>
    examine(file, name, isNote),
  );
  if (read.outcome === 'read') inquiry.filesRead++;
  if (read.outcome === 'read' && versionOf(read.status) === version) return read.value;
  inquiry.unchecked.add(read.outcome === 'read' ? 'changed' : reasonFor(read), path);
  return null;
}
