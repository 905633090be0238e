import { StowageError } from '../../shared/failure.ts';
import type { Store } from '../catalog/store.ts';
import { currentRoots } from '../inventory/approved-roots.ts';
import { findPlace } from '../inventory/place.ts';
import { platform } from '../platform/index.ts';
import { hangingPaths } from '../platform/mount-table.ts';
import { orNull } from '../platform/system-error.ts';
import { Tree } from './tree.ts';

/** The path that a person means: as written if the catalog has it, so that a link is the link; else resolved. */
export function namedPath(store: Store, written: string): string {
  const mounts = platform.mounts();
  const roots = currentRoots(store, mounts);
  const place = findPlace(roots, written);
  if (place && new Tree(store, roots).at(place.path)) return place.path;
  const resolved = orNull(() => platform.resolve(written, hangingPaths(mounts)));
  if (resolved === null) throw new StowageError('path-missing', { path: written });
  return resolved;
}
