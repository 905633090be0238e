import type { Store } from '../catalog/store.ts';
import { Machine } from '../evidence/machine.ts';
import { ownerOfPath } from '../evidence/program-owned.ts';
import { Recogniser } from '../evidence/recognise.ts';
import { childPath } from '../platform/paths.ts';
import { isInTrash } from '../platform/trash-folders.ts';
import type { TreeFolder } from './snapshot.ts';

/** Looking for a program's marker files makes an object of every entry, so a larger folder goes by its path alone. */
const MOST_SEARCHED_FILES = 100_000;
/** A recogniser remembers each folder that it has searched, so it is replaced after this many files and folders. */
const MOST_REMEMBERED = 50_000;

/** Tells the folders whose files something finds by their path. What is in a trash is no copy to rely on either. */
export function programFolderTest(store: Store): (folder: TreeFolder) => boolean {
  const machine = new Machine();
  let recogniser = new Recogniser(store, machine);
  let remembered = 0;
  return ({ id, path, firstRow, endRow }) => {
    if (isInTrash(path)) return true;
    if (endRow - firstRow > MOST_SEARCHED_FILES) return ownerOfPath(childPath(path, '_'), machine.home) !== null;
    if (remembered > MOST_REMEMBERED) [recogniser, remembered] = [new Recogniser(store, machine), 0];
    remembered += 1 + endRow - firstRow;
    const spot = recogniser.tree.byId(id);
    return spot !== undefined && recogniser.ownerInside(spot) !== null;
  };
}
