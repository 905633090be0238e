import { type Folder, folderChain, isListed } from '../catalog/folders.ts';
import type { Store } from '../catalog/store.ts';
import { fromStored, type StoredName, toStored } from '../catalog/stored-name.ts';
import { platform } from '../platform/index.ts';
import { mountOf } from '../platform/mount-table.ts';
import { childPath, namesBelow } from '../platform/paths.ts';
import { orNull } from '../platform/system-error.ts';
import type { Mount, Volume } from '../platform/volume.ts';

export interface ApprovedRoot {
  path: string;
  volume: Volume;
  /** Where its volume was mounted when last seen. */
  mount: string;
  /** Its place in the catalog: the volume's key, then the names from the volume's top. */
  names: string[];
}

const withNames = (root: Omit<ApprovedRoot, 'names'>): ApprovedRoot => ({
  ...root,
  names: [root.volume.key, ...namesBelow(root.volume.path, root.path)],
});

export function rootAt(path: string, mounts: Mount[]): ApprovedRoot {
  return withNames({ path, volume: platform.volumeOf(path, mounts), mount: mountOf(path, mounts).path });
}

/** Outer roots come before those inside them. */
export function readRoots(store: Store): ApprovedRoot[] {
  return store.state
    .rows<{ path: StoredName; volume: string; mount: StoredName }>('SELECT path, volume, mount FROM root')
    .map((row) =>
      withNames({ path: fromStored(row.path), volume: JSON.parse(row.volume), mount: fromStored(row.mount) }),
    )
    .sort((a, b) => (a.path < b.path ? -1 : 1));
}

export function saveRoot(store: Store, { path, volume, mount }: ApprovedRoot): void {
  const sql = 'INSERT OR REPLACE INTO root VALUES (?, ?, ?, ?)';
  store.state.run(sql, toStored(path), JSON.stringify(volume), toStored(mount), Date.now());
}

export function deleteRoot(store: Store, { path }: ApprovedRoot): void {
  store.state.run('DELETE FROM root WHERE path = ?', toStored(path));
}

/** Whether `inner` is at or below `outer` in the catalog, by whatever mounts the two are reached. */
export function holds(outer: { names: string[] }, inner: { names: string[] }): boolean {
  return outer.names.every((name, index) => inner.names[index] === name);
}

export const isSamePlace = (a: ApprovedRoot, b: ApprovedRoot): boolean => holds(a, b) && holds(b, a);

/** False for a drive that is unplugged, though its empty mount point or another drive may be there. */
export function isAvailable(root: ApprovedRoot, mounts: Mount[]): boolean {
  return orNull(() => platform.volumeOf(root.path, mounts).key) === root.volume.key;
}

/** The approved roots, after following any drive that has come back under another mount point. */
export function currentRoots(store: Store, mounts: Mount[]): ApprovedRoot[] {
  const roots = readRoots(store);
  const moves = roots.flatMap((root) => {
    if (isAvailable(root, mounts)) return [];
    const moved = mounts
      .filter(({ type }) => type === root.volume.type)
      .map((mount) => orNull(() => rootAt(namesBelow(root.mount, root.path).reduce(childPath, mount.path), mounts)))
      .find((candidate) => candidate && isSamePlace(candidate, root));
    return moved ? [{ root, moved }] : [];
  });
  // Two drives can swap mount points, but one must not take the path of a root that stays.
  const staying = roots.filter((root) => !moves.some((move) => move.root === root));
  const possible = moves.filter(({ moved }) => !staying.some(({ path }) => path === moved.path));
  if (possible.length === 0) return roots;
  store.state.write(() => {
    for (const { root } of possible) deleteRoot(store, root);
    for (const { moved } of possible) saveRoot(store, moved);
  });
  return readRoots(store);
}

export function folderOf(store: Store, { names }: { names: string[] }): Folder | undefined {
  return folderChain(store.catalog, names)[names.length - 1];
}

/** The end of a chain of folders that one scan can have covered: each but the last is listed. */
export function connected(chain: Folder[]): Folder[] {
  return chain.slice(chain.slice(0, -1).findLastIndex((folder) => !isListed(folder)) + 1);
}

/** The outermost other root whose scan has reached this one. */
export function coveringRoot(store: Store, root: ApprovedRoot, roots: ApprovedRoot[]): ApprovedRoot | undefined {
  const chain = folderChain(store.catalog, root.names);
  if (chain.length < root.names.length) return undefined;
  const reach = connected(chain).length;
  return roots.find((outer) => outer !== root && holds(outer, root) && root.names.length - outer.names.length < reach);
}
