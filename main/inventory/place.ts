import { dirname } from 'node:path';
import { StowageError } from '../../shared/failure.ts';
import type { Import } from '../../shared/model/transfer.ts';
import { type Folder, folderChain, inherited } from '../catalog/folders.ts';
import { findEntry } from '../catalog/listing/listings.ts';
import type { Store } from '../catalog/store.ts';
import { platform } from '../platform/index.ts';
import { hangingPaths } from '../platform/mount-table.ts';
import { childPath, innermost, namesBelow } from '../platform/paths.ts';
import { orNull } from '../platform/system-error.ts';
import { type ApprovedRoot, currentRoots, folderOf, holds, isAvailable } from './approved-roots.ts';
import { type ImportedRoot, importedRoots } from './imported.ts';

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
export function findPlace<Root extends ApprovedRoot>(
  roots: Root[],
  path: string,
): (Place & { root: Root }) | undefined {
  const root = innermost(roots, path);
  const below = root ? namesBelow(root.path, path).filter((name) => name !== '.') : [];
  if (!root || below.includes('..')) return undefined;
  return { path: below.reduce(childPath, root.path), root, names: [...root.names, ...below] };
}

/** Goes to the disk only if the path is not a scanned folder as it is written, so an unplugged drive can be browsed. */
export function locate(store: Store, roots: ApprovedRoot[], path: string): Place {
  const place = tryLocate(store, roots, path);
  if (!place) throw new StowageError('not-approved', { path });
  return place;
}

function tryLocate(store: Store, roots: ApprovedRoot[], path: string): Place | undefined {
  const written = findPlace(roots, path);
  if (written && folderOf(store, written)) return written;
  const resolved = orNull(() => platform.resolve(path, hangingPaths(platform.mounts())));
  return (resolved && findPlace(roots, resolved)) || written;
}

export interface ImportedPlace {
  imported: Import;
  place: Place & { root: ImportedRoot };
}

/** A path under an import's own name, or else one that only an import has: the newest such import's. */
export function findImported(store: Store, path: string): ImportedPlace | undefined {
  const place =
    findPlace(importedRoots(store, 'path'), path) ??
    importedRoots(store, 'sourcePath')
      .map((root) => findPlace([root], path))
      .find((found) => found && isCatalogued(store, found) && !isOurs(store, path));
  return place && { imported: place.root.imported, place };
}

function isCatalogued({ catalog }: Store, { names }: Place): boolean {
  const chain = folderChain(catalog, names);
  const parent = chain[names.length - 2];
  return chain.length === names.length || (!!parent && !!findEntry(catalog, parent.id, names.at(-1) ?? ''));
}

function isOurs(store: Store, path: string): boolean {
  const place = tryLocate(store, currentRoots(store, platform.mounts()), path);
  return place !== undefined && (place.path === place.root.path || isCatalogued(store, place));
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
