import { parse } from 'node:path';
import { encodeName } from '../../../shared/names.ts';
import { descend } from '../descend.ts';
import { Boundary, CloudMark, EntryType, type FolderHandle, type Lister } from '../lister.ts';
import { namesBelow } from '../paths.ts';
import { errorCode, orNull, SystemError } from '../system-error.ts';
import { windowsError } from './errors.ts';
import { Access, closeHandle, Describer, isInSync, openIn, openPath, query, Reparse, withHandle } from './handles.ts';
import { BASIC, EXTENDED, readRecords } from './records.ts';

/** A share refuses a larger request. */
const LISTING_BYTES = 64 * 1024;
/** ERROR_NO_MORE_FILES, and ERROR_FILE_NOT_FOUND for the top of an empty drive, which has no `.` to list. */
const END_OF_LISTING = [18, 2];

export function createWindowsLister(): Lister {
  const describer = new Describer();
  const { entry, describe } = describer;
  // Opening a child must leave `entry` alone, since it may be done in the middle of a visit.
  const checker = new Describer();
  const listing = new Uint8Array(LISTING_BYTES);
  const view = new DataView(listing.buffer);
  entry.names = new Uint8Array((LISTING_BYTES / 2) * 3);
  let layout = EXTENDED;

  /** Fails with `EXDEV` if a volume is mounted there. */
  function openFolder(parent: FolderHandle, name: Uint8Array, access: number): FolderHandle {
    const folder = openIn(parent, name, access, Reparse.open);
    try {
      checker.describe(folder);
      const { type, cloud, boundary } = checker.entry;
      if (type !== EntryType.directory) throw new SystemError(type === EntryType.symlink ? 'ELOOP' : 'ENOTDIR');
      if (cloud === CloudMark.placeholder) throw new SystemError('EPLACEHOLDER');
      if (boundary === Boundary.mount) throw new SystemError('EXDEV');
      return folder;
    } catch (error) {
      closeHandle(folder);
      throw error;
    }
  }

  function openFolderOrVolume(parent: FolderHandle, name: Uint8Array, access: number): FolderHandle {
    try {
      return openFolder(parent, name, access);
    } catch (error) {
      if (errorCode(error) !== 'EXDEV') throw error;
      return openIn(parent, name, access, Reparse.follow);
    }
  }

  function openRoot(path: string): FolderHandle {
    const { root } = parse(path);
    const names = namesBelow(root, path).map(encodeName);
    // Passing through a folder needs no permission to list it.
    const access = (isLast: boolean) => (isLast ? Access.content : Access.attributes);
    const top = openPath(root, access(names.length === 0), Reparse.follow);
    layout = EXTENDED;
    return descend(top, names, (parent, name, isLast) => openFolderOrVolume(parent, name, access(isLast)), closeHandle);
  }

  function takeTarget(folder: FolderHandle): void {
    const name = entry.names.subarray(0, entry.nameLength);
    orNull(() =>
      withHandle(openIn(folder, name, Access.attributes, Reparse.open), (link) => describer.takeTarget(link)),
    );
  }

  function read(folder: FolderHandle, visit: () => void): boolean {
    const error = query(folder, layout.infoClass, listing);
    if (END_OF_LISTING.includes(error)) return false;
    if (error && layout === EXTENDED && windowsError(error).code === 'EINVAL') {
      layout = BASIC;
      return read(folder, visit);
    }
    if (error) throw windowsError(error);
    readRecords(view, layout, entry, isInSync, () => {
      if (entry.type === EntryType.symlink) takeTarget(folder);
      visit();
    });
    return true;
  }

  return {
    entry,
    openRoot,
    openChild: (parent, name) => openFolder(parent, name, Access.content),
    describe,
    read,
    close: closeHandle,
  };
}
