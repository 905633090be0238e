// An edit's new version is written into the trash, and then trades places with the original.
import { hash } from 'node:crypto';
import { encodeName } from '../../shared/names.ts';
import { readSmallFile } from '../inventory/read-gate.ts';
import type { Spot } from '../platform/mover.ts';
import { atSpot, mover, sight } from './disk.ts';
import { unlabel } from './labels.ts';
import type { Trashed } from './ledger.ts';
import { trashPathOf } from './trash.ts';

const SPARE = '~';

export const sha256 = (content: Uint8Array): string => hash('sha256', content);

/** `check` is the last word, on the person's side. */
export function exchange({ path, slot }: Trashed, check: (current: Spot) => void): void {
  atSpot(path, (current) =>
    atSpot(trashPathOf(slot), (other) => {
      check(current);
      mover().exchange(current, other, { folder: other.folder, name: encodeName(slot.name + SPARE) });
      mover().sync(other.folder);
    }),
  );
}

/** An exchange of several steps may have stopped with one file under its spare name. It goes to the free place. */
export function finishExchange({ path, slot }: Trashed): void {
  const inTrash = trashPathOf(slot);
  if (!sight(inTrash + SPARE)) return;
  atSpot(inTrash + SPARE, (spare) => atSpot(sight(inTrash) ? path : inTrash, (free) => mover().rename(spare, free)));
}

/** Whether the file at a path has exactly the bytes that the edit wrote. */
export function isEditedVersion({ edited }: Trashed, path: string): boolean {
  const read = edited && readSmallFile(path, edited.bytes);
  return read?.outcome === 'read' && sha256(read.value) === edited?.sha256;
}

/** Removes our own new version from the trash. If it holds anything else, it stays there for the person. */
export function discardEdited(item: Trashed): void {
  const path = trashPathOf(item.slot);
  const staged = sight(path);
  if (staged && staged.bytes > 0 && !isEditedVersion(item, path)) return;
  if (staged) atSpot(path, (spot) => mover().remove(spot, false));
  unlabel(item.slot);
}
