import { StowageError } from '../../../shared/failure.ts';
import type { NoteScope, NotesFolder } from '../../../shared/model/reports.ts';
import { forEachEntry, type ListingReader } from '../../catalog/listing/codec.ts';
import { chunkId, readListing } from '../../catalog/listing/listings.ts';
import type { Store } from '../../catalog/store.ts';
import { fromStored, type StoredName, toStored } from '../../catalog/stored-name.ts';
import { Recogniser } from '../../evidence/recognise.ts';
import type { Spot } from '../../evidence/tree.ts';
import { folderOf, holds, readRoots } from '../../inventory/approved-roots.ts';
import { findPlace, locate, type Place } from '../../inventory/place.ts';
import { EntryType } from '../../platform/lister.ts';
import { isWithin } from '../../platform/paths.ts';
import { areaFinder, isPersonal } from '../areas.ts';

export const INDEX_NAME = 'MEMORY.md';

/** macOS leaves `._` files beside others on foreign drives. */
export const isNoteName = (name: string): boolean => /\.(md|markdown)$/i.test(name) && !name.startsWith('._');

/** Gives any notes folder's scope. */
export function scopeFinder(store: Store): (folder: string) => NoteScope {
  const scopes = chosenScopes(store);
  return (folder) => scopes.get(folder) ?? 'project';
}

function chosenScopes({ state }: Store): Map<string, NoteScope> {
  const rows = state.rows<{ path: StoredName; scope: NoteScope }>('SELECT path, scope FROM note_scope');
  return new Map(rows.map(({ path, scope }) => [fromStored(path), scope]));
}

export function chooseScope(store: Store, written: string, scope: NoteScope): NotesFolder {
  const place = locate(store, readRoots(store), written);
  const folder = folderOf(store, place);
  if (!folder) throw new StowageError('not-notes', { path: written });
  const notes = countNotes(store, folder.id);
  if (notes === 0) throw new StowageError('not-notes', { path: written });
  store.state.run('INSERT OR REPLACE INTO note_scope VALUES (?, ?)', toStored(place.path), scope);
  return { path: place.path, scope, notes };
}

export function forgetScopes(store: Store, isGone: (folder: string) => boolean): void {
  for (const folder of chosenScopes(store).keys().filter(isGone)) {
    store.state.run('DELETE FROM note_scope WHERE path = ?', toStored(folder));
  }
}

/** The global notes folders, in any approved root, that these places do not already hold. */
export function globalNotesBeside(store: Store, places: Place[]): Place[] {
  const roots = readRoots(store);
  return [...chosenScopes(store)].flatMap(([path, scope]) => {
    const place = scope === 'global' && findPlace(roots, path);
    return place && !places.some((asked) => holds(asked, place)) && folderOf(store, place) ? [place] : [];
  });
}

/** 0 unless the folder has an index. */
function countNotes({ catalog }: Store, folder: number): number {
  const names: string[] = [];
  const add = ({ type, name }: ListingReader) => type === EntryType.file && isNoteName(name) && names.push(name);
  forEachEntry(readListing(catalog, folder), add);
  return names.includes(INDEX_NAME) ? names.length : 0;
}

/** Those that a run on these places would read, by the last scan. */
export function notesFolders(store: Store, places: Place[]): NotesFolder[] {
  const sql = 'SELECT DISTINCT id / ? FROM listing WHERE instr(chunk, ?)';
  const named = store.catalog.column<number>(sql, BigInt(chunkId(1)), Buffer.from(`${INDEX_NAME}\0`));
  const scopeOf = scopeFinder(store);
  const scene = new Recogniser(store);
  const areaOf = areaFinder(scene, store.folder);
  const beside = globalNotesBeside(store, places);
  const isRead = (folder: Spot) =>
    places.some(({ path }) => isWithin(folder.path, path)) || beside.some(({ path }) => path === folder.path);
  return named
    .flatMap((id) => {
      const folder = scene.tree.byId(id);
      if (!folder || !isRead(folder) || !isPersonal(areaOf(folder))) return [];
      return [{ path: folder.path, scope: scopeOf(folder.path), notes: countNotes(store, id) }];
    })
    .filter(({ notes }) => notes > 0)
    .sort((a, b) => (a.path < b.path ? -1 : 1));
}
