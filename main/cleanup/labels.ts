// A label is the `.trashinfo` file that tells other programs, and people, where an item in the trash came from.
// Our own undo needs only the audit, so on a full disk an item goes without one, and gets it when there is room.
import { relative } from 'node:path';
import { isDiskFull } from '../catalog/reserve.ts';
import { platform } from '../platform/index.ts';
import { orNull } from '../platform/system-error.ts';
import { fsPath, userFs } from '../platform/user-fs.ts';
import { labelPathOf, type Slot } from './trash.ts';

/** Each label takes a block. With less free than this, many of them would take the room that the audit needs. */
const AMPLE_BYTES = 16 * 2 ** 20;
const FEW_LABELS = 50;

const fileOf = (slot: Slot) => fsPath(labelPathOf(slot));

const hasAmpleRoom = ({ folder }: Slot) => (platform.capacity(folder)?.freeBytes ?? AMPLE_BYTES) >= AMPLE_BYTES;

function percentEncoded(path: string): string {
  const inHex = (byte: string) => `%${byte.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`;
  return fsPath(path)
    .toString('latin1')
    .replace(/[^\w./~-]/g, inHex);
}

/** `earlier` is how many labels the same run has asked for. */
export function label(slot: Slot, path: string, earlier = 0): void {
  if (earlier >= FEW_LABELS && !hasAmpleRoom(slot)) return;
  const now = new Date();
  const localTime = new Date(+now - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 19);
  const origin = percentEncoded(slot.top === null ? path : relative(slot.top, path));
  const text = `[Trash Info]\nPath=${origin}\nDeletionDate=${localTime}\n`;
  try {
    userFs().writeFileSync(fileOf(slot), text, { flag: 'wx', mode: 0o600 });
  } catch (error) {
    if (!isDiskFull(error)) throw error;
    unlabel(slot);
  }
}

/** For an item in the trash that may have lost its label, or never had one. */
export function relabel(slot: Slot, path: string): void {
  orNull(() => {
    if (userFs().lstatSync(fileOf(slot), { throwIfNoEntry: false })?.size) return;
    unlabel(slot);
    label(slot, path, FEW_LABELS);
  });
}

/** A label that cannot be removed names nothing, and does no harm. */
export function unlabel(slot: Slot): void {
  orNull(() => userFs().rmSync(fileOf(slot), { force: true }));
}
