import type { Connection } from '../connection.ts';
import { ListingReader, type StoredChunk } from './codec.ts';
import { chunkId, findEntry } from './listings.ts';

/** Where an entry was in its folder's listing: which chunk, and where its name started in that. */
export interface Spot {
  folder: number;
  chunk: number;
  nameStart: number;
  name: string;
}

/** Reads an entry again, which costs one chunk unless the listing has changed since. */
export function entryAt(catalog: Connection, { folder, chunk, nameStart, name }: Spot): ListingReader | undefined {
  const sql = 'SELECT chunk, first_seen AS firstSeen FROM listing WHERE id = ?';
  const stored = catalog.row<StoredChunk>(sql, chunkId(folder, chunk));
  for (const entry = stored && new ListingReader(stored); entry?.next(); ) {
    if (entry.nameStart === nameStart && entry.name === name) return entry;
  }
  return findEntry(catalog, folder, name);
}
