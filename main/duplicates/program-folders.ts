import type { Store } from '../catalog/store.ts';
import { Recogniser } from '../evidence/recognise.ts';
import { isInTrash } from '../platform/trash-folders.ts';
import type { TreeFolder } from './snapshot.ts';

/** Tells the folders whose files something finds by their path. What is in a trash is no copy to rely on either. */
export function programFolderTest(store: Store): (folder: TreeFolder) => boolean {
  const recogniser = new Recogniser(store);
  return ({ id, path }) => {
    const spot = recogniser.tree.byId(id);
    return isInTrash(path) || (spot !== undefined && recogniser.ownerInside(spot) !== null);
  };
}
