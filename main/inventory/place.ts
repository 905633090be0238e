import { dirname } from 'node:path';
import { StowageError } from '../../shared/failure.ts';
import { type Folder, inherited } from '../catalog/folders.ts';
import type { Store } from '../catalog/store.ts';
import { platform } from '../platform/index.ts';
import { hangingPaths } from '../platform/mount-table.ts';
import { childPath, innermost, namesBelow } from '../platform/paths.ts';
import { orNull } from '../platform/system-error.ts';
import { type ApprovedRoot, currentRoots, folderOf, holds, isAvailable } from './approved-roots.ts';

/** A path inside an approved root. */
export interface Place {
  path: string;
  /** The innermost root that holds it. */
  root: ApprovedRoot;
  /** Its place in the catalog. */
  names: string[];
}

export const placeOfRoot = (root: ApprovedRoot): Place => ({ path: root.path, root, names: root.names });

/** Finds a path as it is written, without a look at the disk. */
export function findPlace(roots: ApprovedRoot[], path: string): Place | undefined {
  const root = innermost(roots, path);
  const below = root ? namesBelow(root.path, path).filter((name) => name !== '.') : [];
  if (!root || below.includes('..')) return undefined;
  return { path: below.reduce(childPath, root.path), root, names: [...root.names, ...below] };
}

/** Goes to the disk only if the path is not a scanned folder as it is written, so an unplugged drive can be browsed. */
export function locate(store: Store, roots: ApprovedRoot[], path: string): Place {
  const written = findPlace(roots, path);
  if (written && folderOf(store, written)) return written;
  const resolved = orNull(() => platform.resolve(path, hangingPaths(platform.mounts())));
  const place = (resolved && findPlace(roots, resolved)) || written;
  if (!place) throw new StowageError('not-approved', { path });
  return place;
}

/** What a file manager can be asked to show for a path in an approved root. It cannot be given stray bytes. */
export function revealablePath(store: Store, path: string): string {
  const mounts = platform.mounts();
  const place = findPlace(currentRoots(store, mounts), path);
  if (!place) throw new StowageError('not-approved', { path }, 'refused');
  if (!isAvailable(place.root, mounts)) throw new StowageError('path-missing', { path });
  let shown = place.path;
  while (!shown.isWellFormed()) shown = dirname(shown);
  return shown;
}

/** A place with its row, if it has one yet. */
export type Located = Place & { folder: Folder | undefined };

/** The places that no other holds, so that totals over them count everything once. */
export function outermost(store: Store, places: Place[]): Located[] {
  return places
    .filter((place, at) => !places.some((other, index) => holds(other, place) && (!holds(place, other) || index < at)))
    .map((place) => ({ ...place, folder: folderOf(store, place) }));
}

/** Gives the path of any folder at or below a place, by its id. */
export function pathFinder(store: Store, { path, folder }: Located): (id: number) => string | undefined {
  return inherited(store.catalog, folder ? [[folder.id, path]] : [], childPath);
}

/** What a request is about: an approved root or a scanned folder in one; without a path, every root. */
export function scopeOf(store: Store, path: string | undefined): Place[] {
  const roots = currentRoots(store, platform.mounts());
  if (path === undefined) return roots.map(placeOfRoot);
  const root = roots.find((approved) => approved.path === path);
  const place = root ? placeOfRoot(root) : locate(store, roots, path);
  if (place.path !== place.root.path && !folderOf(store, place)) throw new StowageError('not-scanned', { path });
  return [place];
}
