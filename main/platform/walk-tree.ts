import { Boundary, EntryType, type FolderHandle, type Lister } from './lister.ts';
import { errorCode, SystemError } from './system-error.ts';

export interface TreeVisitor {
  /** Called with the lister's entry filled. */
  entry(): void;
  /** A folder has been listed. This may pause, and may reorder the subfolders, which are entered last to first. */
  listed(folder: FolderHandle, subfolders: Uint8Array[]): Iterable<void>;
  open(parent: FolderHandle, name: Uint8Array): FolderHandle;
  /** Everything below a subfolder has been visited. */
  left?(parent: FolderHandle, name: Uint8Array): void;
  /** A folder could not be entered or listed. The walk goes on without it, unless this throws. */
  failed(code: string): void;
}

interface Level {
  name: Uint8Array;
  handle: FolderHandle | null;
  waiting: Uint8Array[];
}

/** Levels above these are closed, and reached again from the top, so that no depth runs out of descriptors. */
const OPEN_LEVELS = 64;

/**
 * Visits all that is below an open folder, through handles. It never follows a link, and fails with `EXDEV` where it
 * would enter another filesystem. It yields often, so that its caller can pause or stop.
 */
export function* walkTree(lister: Lister, top: FolderHandle, visitor: TreeVisitor): Generator<void> {
  const { entry } = lister;
  const levels: Level[] = [];

  function open(parent: FolderHandle, name: Uint8Array): FolderHandle {
    const folder = visitor.open(parent, name);
    try {
      lister.describe(folder);
      if (entry.boundary !== Boundary.none) throw new SystemError('EXDEV');
      return folder;
    } catch (error) {
      lister.close(folder);
      throw error;
    }
  }

  function close(level: Level | undefined): void {
    if (!level || level.handle === null || level.handle === top) return;
    lister.close(level.handle);
    level.handle = null;
  }

  function innermost(): FolderHandle {
    let handle = top;
    for (let depth = levels.findLastIndex((level) => level.handle !== null); depth < levels.length; depth++) {
      const level = levels[depth] as Level;
      level.handle ??= open(handle, level.name);
      handle = level.handle;
      close(levels[depth - OPEN_LEVELS]);
    }
    return handle;
  }

  function* enter(name: Uint8Array, handle: FolderHandle): Generator<void> {
    const waiting: Uint8Array[] = [];
    close(levels[levels.push({ name, handle, waiting }) - 1 - OPEN_LEVELS]);
    const visit = () => {
      visitor.entry();
      if (entry.type !== EntryType.directory) return;
      if (entry.boundary !== Boundary.none) visitor.failed('EXDEV');
      else waiting.push(copyOfName(lister));
    };
    while (lister.read(handle, visit)) yield;
    yield* visitor.listed(handle, waiting.reverse());
    yield;
  }

  try {
    yield* enter(new Uint8Array(0), top);
    for (let level = levels.at(-1); level; level = levels.at(-1)) {
      try {
        const name = level.waiting.pop();
        if (name) yield* enter(name, open(innermost(), name));
        else {
          close(levels.pop());
          if (levels.length > 0) visitor.left?.(innermost(), level.name);
        }
      } catch (error) {
        const code = errorCode(error);
        if (code === undefined) throw error;
        visitor.failed(code);
      }
    }
  } finally {
    levels.forEach(close);
  }
}

/** The name in the lister's entry, which is otherwise gone with the next one. */
export function copyOfName({ entry: { names, nameStart, nameLength } }: Lister): Uint8Array {
  const name = Buffer.allocUnsafe(nameLength);
  for (let at = 0; at < nameLength; at++) name[at] = names[nameStart + at] as number;
  return name;
}
