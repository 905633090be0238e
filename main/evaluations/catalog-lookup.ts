import { basename, dirname } from 'node:path';
import { findEntry } from '../catalog/listing/listings.ts';
import type { Store } from '../catalog/store.ts';
import { type ApprovedRoot, folderOf } from '../inventory/approved-roots.ts';
import { findPlace } from '../inventory/place.ts';

/** Whether the last scan saw something at exactly this path. */
export function isInCatalog(store: Store, roots: ApprovedRoot[], path: string): boolean {
  const place = findPlace(roots, path);
  if (place?.path !== path) return false;
  if (folderOf(store, place)) return true;
  const parent = findPlace(roots, dirname(path));
  const folder = parent && folderOf(store, parent);
  return folder !== undefined && findEntry(store.catalog, folder.id, basename(path)) !== undefined;
}
