import { sep, win32 } from 'node:path';
import type { Import } from '../../shared/model/transfer.ts';
import { importKey, type StoredImport, shownImports } from '../catalog/imports.ts';
import type { Store } from '../catalog/store.ts';
import { childPath } from '../platform/paths.ts';
import type { SyncRoot } from '../platform/volume.ts';
import type { ApprovedRoot } from './approved-roots.ts';

const aliasOf = (id: number): string => sep + importKey(id);

export function describeImport({ id, imported, source, top }: StoredImport): Import {
  return {
    id,
    path: aliasOf(id),
    sourcePath: source.path,
    // The file can be from any system, and Windows's rules know both separators.
    name: win32.basename(source.path) || source.path,
    file: source.file,
    program: source.program,
    scannedAt: source.scannedAt,
    importedAt: new Date(imported).toISOString(),
    stale: true,
    files: top.files,
    directories: top.directories,
    logicalBytes: top.logical,
    allocatedBytes: top.allocated,
    errorCount: top.errors,
  };
}

/** An import in the shape of a root, so that the same code can browse it. It is never among the approved ones. */
export interface ImportedRoot extends ApprovedRoot {
  imported: Import;
  syncRoots: SyncRoot[];
}

/** Newest first, each under the path that only it has or under the one that its file gave. */
export function importedRoots(store: Store, under: 'path' | 'sourcePath'): ImportedRoot[] {
  return shownImports(store.catalog).map((stored) => {
    const imported = describeImport(stored);
    const { cloudMount, syncRoots } = stored.source;
    const path = imported[under];
    const key = importKey(stored.id);
    return {
      path,
      mount: path,
      names: [key],
      volume: { key, path, type: 'import', kind: cloudMount ? 'cloud' : 'local', provider: cloudMount },
      imported,
      syncRoots: syncRoots.map(({ names, provider }) => ({
        path: names.reduce(childPath, path),
        provider,
        account: null,
      })),
    };
  });
}
