import { Boundary, EntryType, type FolderHandle } from './lister.ts';
import type { Mover } from './mover.ts';
import { errorCode, SystemError } from './system-error.ts';
import { copyOfName, walkTree } from './walk-tree.ts';

const REMOVALS_PER_PAUSE = 256;

/** Starts a list some way in, and wraps around. */
function rotate<Item>(items: Item[], share: number): void {
  for (const item of items.splice(0, Math.floor(items.length * share))) items.push(item);
}

/**
 * Removes all that it can from an open folder, read-only folders included, and returns the code of the first failure.
 * Threads can empty one folder together: `share`, from 0 up to 1, is how far into each list this one starts.
 */
export function* emptyFolder(mover: Mover, top: FolderHandle, share = 0): Generator<void, string | undefined> {
  let failure: string | undefined;
  let files: Uint8Array[] = [];

  function failed(code: string): void {
    if (code !== 'ENOENT') failure ??= code;
  }

  function remove(folder: FolderHandle, name: Uint8Array, isFolder: boolean): void {
    try {
      mover.remove({ folder, name }, isFolder);
    } catch (error) {
      if (errorCode(error) !== 'EACCES') throw error;
      mover.unlock(folder);
      mover.remove({ folder, name }, isFolder);
    }
  }

  function open(parent: FolderHandle, name: Uint8Array): FolderHandle {
    // What is left here is from a listing that failed.
    files = [];
    try {
      return mover.openChild(parent, name);
    } catch (error) {
      if (errorCode(error) !== 'EACCES') throw error;
      mover.unlock(parent);
      mover.inspect({ folder: parent, name });
      if (mover.entry.boundary !== Boundary.none) throw new SystemError('EXDEV');
      mover.unlock(parent, name);
      return mover.openChild(parent, name);
    }
  }

  yield* walkTree(mover, top, {
    entry() {
      if (mover.entry.type !== EntryType.directory) files.push(copyOfName(mover));
    },
    *listed(folder, subfolders) {
      rotate(subfolders, share);
      rotate(files, share);
      for (const [index, name] of files.entries()) {
        try {
          remove(folder, name, false);
        } catch (error) {
          if (!(error instanceof SystemError)) throw error;
          failed(error.code);
        }
        if (index % REMOVALS_PER_PAUSE === REMOVALS_PER_PAUSE - 1) yield;
      }
    },
    open,
    left: (parent, name) => remove(parent, name, true),
    failed,
  });
  return failure;
}
