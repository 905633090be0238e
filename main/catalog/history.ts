import type { Connection } from './connection.ts';
import { fromStored, type StoredName, toStored } from './stored-name.ts';

const KEPT_SCANS = 100;
const KEPT_CHANGES = 200_000;
const UPDATE_SPAN_MS = 3_600_000;

/**
 * `total`: the folder's whole size moved. `own`: the files directly in it did, and `file`: one large one of them.
 * `appeared` and `went` name a subfolder. `sight`: something below came into or went out of our sight, so `total` is
 * not all growth.
 */
export type ChangeKind = 'total' | 'own' | 'file' | 'appeared' | 'went' | 'sight';

export interface StoredChange {
  folder: number;
  kind: ChangeKind;
  name: string;
  bytes: number;
}

export interface Point {
  scan: number;
  operation: string;
  incidental: number;
  ended: number;
  allocated: number;
  errors: number;
}

/** Gives the new scan's number. */
export function beginScan(catalog: Connection, operation: string | null, incidental = false): number {
  const sql = 'INSERT INTO scan (started, operation, incidental) VALUES (?, ?, ?) RETURNING id';
  return Number(catalog.value(sql, Date.now(), operation, +incidental));
}

/** The number for a change made between scans. Those within an hour share one, to keep the table small. */
export function updateNumber(catalog: Connection): number {
  const sql = 'SELECT id FROM scan WHERE id = (SELECT max(id) FROM scan) AND operation IS NULL AND started > ?';
  return catalog.value<number>(sql, Date.now() - UPDATE_SPAN_MS) ?? beginScan(catalog, null);
}

export const scanNumber = (catalog: Connection, operation: string): number | undefined =>
  catalog.value('SELECT id FROM scan WHERE operation = ?', operation);

export const scanTime = (catalog: Connection, scan: number): number | undefined =>
  catalog.value('SELECT started FROM scan WHERE id = ?', scan);

export function openScan(catalog: Connection, folder: number, scan: number): void {
  catalog.run('INSERT OR REPLACE INTO open_scan VALUES (?, ?)', folder, scan);
}

export const openScans = (catalog: Connection): { folder: number; scan: number }[] =>
  catalog.rows('SELECT folder, scan FROM open_scan');

export const hasHistory = (catalog: Connection): boolean => catalog.value('SELECT 1 FROM history') === 1;

/** Makes the folder's totals a point in its history. */
export function closeScan(catalog: Connection, folder: number, scan: number): void {
  catalog.run('DELETE FROM open_scan WHERE folder = ?', folder);
  const sql = 'INSERT OR REPLACE INTO history SELECT id, ?, ?, allocated, errors FROM folder WHERE id = ?';
  catalog.run(sql, scan, Date.now(), folder);
}

/** The scans that went through any of these folders, newest first. */
export function pointsOf(catalog: Connection, folders: number[]): Point[] {
  return catalog.rows(
    `SELECT scan, operation, incidental, ended, allocated, errors FROM history JOIN scan ON scan.id = scan
     WHERE folder IN (SELECT value FROM json_each(?)) GROUP BY scan ORDER BY scan DESC`,
    JSON.stringify(folders),
  );
}

export function addChange(catalog: Connection, scan: number, { folder, kind, name, bytes }: StoredChange): void {
  const sql = 'INSERT INTO change VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET bytes = bytes + excluded.bytes';
  catalog.run(sql, folder, scan, kind, toStored(name), bytes);
}

type ChangeRow = Omit<StoredChange, 'name'> & { name: StoredName };
const toChange = (row: ChangeRow): StoredChange => ({ ...row, name: fromStored(row.name) });

/** What happened after a scan to folders' own files, and which folders came and went, oldest first. */
export function causesSince(catalog: Connection, scan: number): StoredChange[] {
  const sql = `SELECT folder, kind, name, bytes FROM change WHERE scan > ? AND kind IN ('own', 'appeared', 'went')
    ORDER BY scan`;
  return catalog.rows<ChangeRow>(sql, scan).map(toChange);
}

const GROWTH = "iif(max(kind = 'sight'), NULL, total(bytes))";

/** `null` if what was seen of the folder changed too. */
export function growthOf(catalog: Connection, folder: number, since: number): number | null {
  const sql = `SELECT ${GROWTH} FROM change WHERE folder = ? AND scan > ? AND kind IN ('total', 'sight')`;
  return catalog.value<number | null>(sql, folder, since) ?? null;
}

/** The same for a folder's subfolders and large files, by name. */
export function growthByName(catalog: Connection, folder: number, since: number): Map<string, number | null> {
  const rows = catalog.rows<{ name: StoredName; bytes: number | null }>(
    `SELECT name, ${GROWTH} AS bytes FROM (
       SELECT name, kind, bytes FROM change WHERE folder = ? AND scan > ? AND kind = 'file'
       UNION ALL
       SELECT folder.name, kind, bytes FROM folder CROSS JOIN change ON change.folder = folder.id
       WHERE parent = ? AND scan > ? AND kind IN ('total', 'sight')
     ) GROUP BY name`,
    ...[folder, since, folder, since],
  );
  return new Map(rows.map(({ name, bytes }) => [fromStored(name), bytes]));
}

/** Forgets the oldest scans, but never the last of a folder, and never the changes that `latest` found. */
export function trimHistory(catalog: Connection, latest: number): void {
  const byAge = 'SELECT id FROM scan WHERE operation IS NOT NULL ORDER BY id DESC LIMIT 1 OFFSET ?';
  const bySize = `SELECT max(scan) FROM (SELECT scan, sum(count(*)) OVER (ORDER BY scan DESC) AS kept FROM change GROUP BY scan)
    WHERE kept > ? AND scan < ?`;
  const horizon = Math.max(
    catalog.value<number>(byAge, KEPT_SCANS) ?? 0,
    catalog.value<number | null>(bySize, KEPT_CHANGES, latest) ?? 0,
  );
  if (horizon === 0) return;
  catalog.run('DELETE FROM change WHERE scan <= ?', horizon);
  catalog.run('DELETE FROM scan_coverage WHERE scan <= ?', horizon);
  catalog.run(
    'DELETE FROM history WHERE scan < ? AND scan < (SELECT max(scan) FROM history AS same WHERE folder = history.folder)',
    horizon,
  );
}
