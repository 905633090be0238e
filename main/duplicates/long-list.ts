import type { Page } from '../../shared/contract/operation.ts';
import { type Paging, pageEnd, pageInfo } from '../../shared/paging.ts';
import type { Connection } from '../catalog/connection.ts';

const PIECE_ROWS = 500;

/** Replaces a list. Each row is made only as its piece is written. */
export function writeList<Row>(catalog: Connection, list: string, rows: Int32Array, toRow: (row: number) => Row): void {
  catalog.run('DELETE FROM duplicate_list WHERE list = ?', list);
  for (let piece = 0; piece * PIECE_ROWS < rows.length; piece++) {
    const made = Array.from(rows.subarray(piece * PIECE_ROWS, (piece + 1) * PIECE_ROWS), toRow);
    catalog.run('INSERT INTO duplicate_list VALUES (?, ?, ?)', list, piece, JSON.stringify(made));
  }
}

export function readList<Row>(
  catalog: Connection,
  list: string,
  total: number,
  paging: Paging,
): Page & { rows: Row[] } {
  const first = Math.floor(paging.after / PIECE_ROWS);
  const end = Math.min(pageEnd(paging), total);
  const sql = 'SELECT rows FROM duplicate_list WHERE list = ? AND piece >= ? AND piece < ? ORDER BY piece';
  const rows = catalog.column<string>(sql, list, first, end / PIECE_ROWS).flatMap((piece): Row[] => JSON.parse(piece));
  return { rows: rows.slice(paging.after - first * PIECE_ROWS, end - first * PIECE_ROWS), ...pageInfo(total, paging) };
}
