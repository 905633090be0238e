import type { Store } from '../catalog/store.ts';
import { ownerOfPath } from '../evidence/program-owned.ts';
import { Recogniser } from '../evidence/recognise.ts';
import { childPath } from '../platform/paths.ts';
import { isInTrash } from '../platform/trash-folders.ts';
import type { TreeFolder } from './snapshot.ts';

/** Looking for a program's marker files makes an object of every entry, so a larger folder goes by its path alone. */
const MOST_SEARCHED_FILES = 100_000;

/** Tells the folders whose files something finds by their path. What is in a trash is no copy to rely on either. */
export function programFolderTest(store: Store): (folder: TreeFolder) => boolean {
  const recogniser = new Recogniser(store);
  return ({ id, path, firstRow, endRow }) => {
    if (isInTrash(path)) return true;
    if (endRow - firstRow > MOST_SEARCHED_FILES)
      return ownerOfPath(childPath(path, '_'), recogniser.machine.home) !== null;
    const spot = recogniser.tree.byId(id);
    return spot !== undefined && recogniser.ownerInside(spot) !== null;
  };
}
