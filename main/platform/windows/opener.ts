import { Boundary, EntryType } from '../lister.ts';
import { confirmOpened, type Handle, type Opener } from '../opener.ts';
import { kernel } from './calls.ts';
import { windowsError } from './errors.ts';
import { Access, closeHandle, Describer, openIn, openPath, Reparse, withHandle } from './handles.ts';

const ERROR_HANDLE_EOF = 38;
const OVERLAPPED_BYTES = 32;
const OVERLAPPED_OFFSET_AT = 16;

export function createWindowsOpener(): Opener {
  const describer = new Describer();
  const { entry, describe } = describer;
  const overlapped = Buffer.alloc(OVERLAPPED_BYTES);
  const count = Buffer.alloc(4);

  function look(folder: Handle, name: Uint8Array): void {
    withHandle(openIn(folder, name, Access.attributes, Reparse.open), describe);
  }

  function open(folder: Handle, name: Uint8Array, admit: () => boolean): Handle | null {
    look(folder, name);
    if (!admit()) return null;
    const isFile = entry.type === EntryType.file;
    // A deduplicated file that is opened as a reparse point reads as zeros.
    const follows = isFile ? describer.isReparsePoint : entry.boundary === Boundary.mount;
    const access = isFile ? Access.content : Access.attributes;
    return confirmOpened(opener, openIn(folder, name, access, follows ? Reparse.follow : Reparse.open));
  }

  function read(file: Handle, into: Uint8Array, position: number): number {
    const { ReadFile, GetLastError } = kernel();
    overlapped.writeBigInt64LE(BigInt(position), OVERLAPPED_OFFSET_AT);
    if (ReadFile(file, into, Math.min(into.length, 2 ** 30), count, overlapped)) return count.readUInt32LE();
    const error = GetLastError();
    if (error === ERROR_HANDLE_EOF) return 0;
    throw windowsError(error);
  }

  const openTop = (path: string) => openPath(path, Access.attributes, Reparse.follow);
  const opener: Opener = { entry, openTop, look, open, describe, read, close: closeHandle };
  return opener;
}
