import type { ErrorKind, SkipReason } from '../../shared/model/coverage.ts';
import { errorKind } from '../platform/system-error.ts';
import type { Connection } from './connection.ts';
import { fromStored, type StoredName, toStored } from './stored-name.ts';

/** The name under which a folder's own failure is kept. */
export const ITSELF = '';

/** The entries of one folder that were not examined for one reason. */
export type GapGroup = { folder: number; count: number } & (
  | { kind: ErrorKind; code: string }
  | { kind: SkipReason; code: null }
);

const INSERT = 'INSERT OR REPLACE INTO gap VALUES (?, ?, ?, ?)';

export function addError(catalog: Connection, folder: number, name: string, code: string): void {
  catalog.run(INSERT, folder, toStored(name), errorKind(code), code);
}

export function addSkipped(catalog: Connection, folder: number, name: string, reason: SkipReason): void {
  catalog.run(INSERT, folder, toStored(name), reason, null);
}

export function removeGap(catalog: Connection, folder: number, name: string): void {
  catalog.run('DELETE FROM gap WHERE folder = ? AND name = ?', folder, toStored(name));
}

export const failureOf = (catalog: Connection, folder: number): string | undefined =>
  catalog.value('SELECT code FROM gap WHERE folder = ? AND name = ?', folder, ITSELF);

export function gapGroups(catalog: Connection): GapGroup[] {
  return catalog.rows('SELECT folder, kind, code, count(*) AS count FROM gap GROUP BY folder, kind, code');
}

export function gapNames(catalog: Connection, group: GapGroup, after: number, limit: number): string[] {
  const sql = 'SELECT name FROM gap WHERE folder = ? AND kind = ? AND code IS ? ORDER BY name LIMIT ? OFFSET ?';
  return catalog.column<StoredName>(sql, group.folder, group.kind, group.code, limit, after).map(fromStored);
}
