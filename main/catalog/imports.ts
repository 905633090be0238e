import { setImmediate as yieldTurn } from 'node:timers/promises';
import type { Provider } from '../../shared/model/cloud.ts';
import type { Connection } from './connection.ts';
import { type Folder, NO_FOLDER, subfolder, subtreeIds } from './folders.ts';
import { deleteListing } from './listing/listings.ts';
import { ensureChain } from './tree/scaffold.ts';

const FOLDERS_PER_DELETE = 2000;

/** What a file says about a tree as a whole. */
export interface Source {
  path: string;
  file: string;
  program: string;
  scannedAt: string | null;
  /** The provider, if the whole tree is on a cloud mount. */
  cloudMount: Provider | null;
  /** By the names that lead to each from the top. */
  syncRoots: { names: string[]; provider: Provider }[];
}

export interface StoredImport {
  id: number;
  imported: number;
  source: Source;
  top: Folder;
}

export const importKey = (id: number): string => `import:${id}`;

/** Starts an empty tree, which nothing shows yet. */
export function beginImport(catalog: Connection, source: Source): { id: number; top: Folder } {
  return catalog.write(() => {
    const sql = 'INSERT INTO import VALUES (NULL, 0, ?, ?) RETURNING id';
    const id = Number(catalog.value(sql, Date.now(), JSON.stringify(source)));
    const [top] = ensureChain(catalog, [importKey(id)]) as [Folder];
    return { id, top };
  });
}

/** False if there is no such import to change. */
export const showImport = (catalog: Connection, id: number, shown: boolean): boolean =>
  catalog.run('UPDATE import SET shown = ? WHERE id = ? AND shown != ?', +shown, id, +shown) === 1;

/** Newest first. */
export function shownImports(catalog: Connection): StoredImport[] {
  return catalog
    .rows<{ id: number; imported: number; source: string }>('SELECT * FROM import WHERE shown ORDER BY id DESC')
    .flatMap(({ id, imported, source }) => {
      const top = subfolder(catalog, NO_FOLDER, importKey(id));
      return top ? [{ id, imported, source: JSON.parse(source), top }] : [];
    });
}

/** Deletes every import that is not shown, in short transactions. The caller makes sure that none is being written. */
export async function sweepImports(catalog: Connection): Promise<number> {
  const hidden = catalog.column<number>('SELECT id FROM import WHERE NOT shown');
  for (const id of hidden) {
    const top = subfolder(catalog, NO_FOLDER, importKey(id));
    if (top) await deleteTree(catalog, top.id);
    catalog.run('DELETE FROM import WHERE id = ?', id);
  }
  return hidden.length;
}

async function deleteTree(catalog: Connection, top: number): Promise<void> {
  catalog.run('DELETE FROM hard_link WHERE top = ?', top);
  // Subfolders have higher ids and go first, so that what is left is always a tree.
  for (const ids = subtreeIds(catalog, top).sort((a, b) => a - b); ids.length > 0; await yieldTurn()) {
    catalog.write(() => {
      for (const id of ids.splice(-FOLDERS_PER_DELETE)) {
        deleteListing(catalog, id);
        catalog.run('DELETE FROM gap WHERE folder = ?', id);
        catalog.run('DELETE FROM folder WHERE id = ?', id);
      }
    });
  }
}
