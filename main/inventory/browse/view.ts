import { StowageError } from '../../../shared/failure.ts';
import type { Import } from '../../../shared/model/transfer.ts';
import { type Folder, folderChain } from '../../catalog/folders.ts';
import { isPending, unfinishedTest } from '../../catalog/pending.ts';
import { readSettings } from '../../catalog/settings.ts';
import type { Store } from '../../catalog/store.ts';
import { platform } from '../../platform/index.ts';
import { once } from '../../platform/once.ts';
import type { SyncRoot } from '../../platform/volume.ts';
import { type ApprovedRoot, currentRoots, isAvailable } from '../approved-roots.ts';
import { type ScanTimes, scanTimes } from '../growth.ts';
import { isPackageName } from '../packages.ts';
import { findImported, locate, type Place } from '../place.ts';

/** What is needed to describe the things at one place. */
export interface View extends ScanTimes {
  store: Store;
  place: Place;
  /** Set if the data came from a file. The import is then the only root, and nothing of it is on a disk. */
  imported: Import | null;
  roots: ApprovedRoot[];
  /** The rows from the volume's top down to the place, for as far as there are any. */
  chain: Folder[];
  available: boolean;
  syncRoots(): SyncRoot[];
  /** Whether a folder is shown as one item, with nothing inside. */
  isClosed(name: string): boolean;
  /** Whether a scan has yet to go through all of a folder. */
  isUnfinished(folder: Folder): boolean;
}

export function viewOf(store: Store, path: string): View {
  const mounts = platform.mounts();
  const stale = findImported(store, path);
  const roots = stale ? [stale.place.root] : currentRoots(store, mounts);
  const place = stale?.place ?? locate(store, roots, path);
  const { scanPackages } = readSettings(store);
  const isClosed = (name: string) => !scanPackages && isPackageName(name);
  // A package that was approved by name is open, since that is what was asked for.
  if (place.names.slice(place.root.names.length, -1).some(isClosed)) throw new StowageError('inside-package', { path });
  const chain = folderChain(store.catalog, place.names);
  const holdsPending = unfinishedTest(store.catalog);
  const belowPending = chain.some(
    ({ id }, depth) => depth >= place.root.names.length - 1 && isPending(store.catalog, id),
  );
  return {
    ...scanTimes(store, chain),
    ...(stale && { scannedAt: stale.imported.scannedAt }),
    imported: stale?.imported ?? null,
    store,
    place,
    roots,
    chain,
    available: !stale && isAvailable(place.root, mounts),
    syncRoots: once(() => stale?.place.root.syncRoots ?? platform.syncRoots(mounts)),
    isClosed,
    isUnfinished: (folder) => belowPending || holdsPending(folder.id),
  };
}
