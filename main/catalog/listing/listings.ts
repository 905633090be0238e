import { encodeName } from '../../../shared/names.ts';
import type { Connection } from '../connection.ts';
import { type Chunk, comparedPart, ListingReader, type StoredChunk } from './codec.ts';

/** With 1,024 entries in a chunk, a folder can hold a billion. */
const CHUNKS_PER_FOLDER = 2 ** 20;

export const chunkId = (folder: number, index = 0): number => folder * CHUNKS_PER_FOLDER + index;

const STORED_CHUNK = 'chunk, first_seen AS firstSeen';

export function readListing(catalog: Connection, folder: number): StoredChunk[] {
  const sql = `SELECT ${STORED_CHUNK} FROM listing WHERE id >= ? AND id < ? ORDER BY id`;
  return catalog.rows(sql, chunkId(folder), chunkId(folder + 1));
}

export function findEntry(catalog: Connection, folder: number, name: string): ListingReader | undefined {
  const sql = `SELECT ${STORED_CHUNK} FROM listing WHERE id >= ? AND id < ? AND instr(chunk, ?)`;
  for (const chunk of catalog.rows<StoredChunk>(sql, chunkId(folder), chunkId(folder + 1), encodeName(`${name}\0`))) {
    for (const entry = new ListingReader(chunk); entry.next(); ) if (entry.name === name) return entry;
  }
  return undefined;
}

export function deleteListing(catalog: Connection, folder: number): void {
  catalog.run('DELETE FROM listing WHERE id >= ? AND id < ?', chunkId(folder), chunkId(folder + 1));
}

/** Compares inside SQLite, which saves copying the stored chunks out. */
export function listingEquals(catalog: Connection, folder: number, chunks: Chunk[]): boolean {
  // The last chunk is compared with every row from its place on, so a stored listing that is longer differs too.
  const sql = 'SELECT total(iif(substr(chunk, 1, ?) = ?, 1, 2)) FROM listing WHERE id >= ? AND id < ?';
  const end = chunkId(folder + 1);
  if (chunks.length === 0) return catalog.value(sql, 0, null, chunkId(folder), end) === 0;
  return chunks.map(comparedPart).every((part, index) => {
    const id = chunkId(folder, index);
    return catalog.value(sql, part.length, part, id, index === chunks.length - 1 ? end : id + 1) === 1;
  });
}
