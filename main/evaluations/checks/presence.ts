import { dirname, normalize } from 'node:path';
import { isListed } from '../../catalog/folders.ts';
import { folderOf } from '../../inventory/approved-roots.ts';
import { findPlace } from '../../inventory/place.ts';
import { platform } from '../../platform/index.ts';
import { hangingPaths } from '../../platform/mount-table.ts';
import { errorCode } from '../../platform/system-error.ts';
import { isInCatalog } from '../catalog-lookup.ts';
import type { Inquiry } from '../inquiry.ts';

const LEADS_NOWHERE = ['ENOENT', 'ENOTDIR', 'ELOOP', 'ENAMETOOLONG'];

/** Whether a path leads to something; `null` if that cannot be told. On a mount that can hang, the catalog answers. */
export function isPresent({ store, roots, machine }: Inquiry, path: string): boolean | null {
  let resolved: string;
  try {
    resolved = platform.resolve(path, hangingPaths(machine.mounts));
  } catch (error) {
    const code = errorCode(error);
    if (code === undefined) throw error;
    return LEADS_NOWHERE.includes(code) ? false : null;
  }
  if (!machine.canHang(resolved) || isInCatalog(store, roots, normalize(resolved))) return true;
  const parent = findPlace(roots, dirname(resolved));
  const folder = parent && folderOf(store, parent);
  return folder && isListed(folder) ? false : null;
}
