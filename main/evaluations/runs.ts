// A run outlives the jobs that attempt it. Every change names the attempt that it is about, so the late ones do nothing.
import type { Checked } from '../../shared/contract/index.ts';
import { type Failure, StowageError } from '../../shared/failure.ts';
import type { Lease, ReportCounts, Run, RunState } from '../../shared/model/reports.ts';
import { isoTime } from '../../shared/time.ts';
import type { Connection } from '../catalog/connection.ts';
import type { Store } from '../catalog/store.ts';

export const MOST_ATTEMPTS = 3;
export const LEASE_MS = 60_000;
const KEPT_RUNS = 100;
const OPEN = "state IN ('queued', 'running')";
const LEASED = 'id = ? AND attempts = ?';

/** Its roots are resolved, and never empty. */
export type RunRequest = Checked<'reports.start'>;

interface RunRow {
  id: string;
  state: RunState;
  request: string;
  attempts: number;
  operation: string | null;
  expires: number;
  error: string | null;
  counts: string | null;
  created: number;
  ended: number | null;
}

function toRun(row: RunRow): Run {
  const { roots, contradictions }: RunRequest = JSON.parse(row.request);
  return {
    id: row.id,
    state: row.state,
    roots,
    contradictions,
    attempts: row.attempts,
    operationId: row.operation,
    error: JSON.parse(row.error ?? 'null'),
    counts: JSON.parse(row.counts ?? 'null'),
    createdAt: new Date(row.created).toISOString(),
    endedAt: isoTime(row.ended),
  };
}

export function findRun({ state }: Store, id: string): Run {
  const row = state.row<RunRow>('SELECT * FROM report WHERE id = ?', id);
  if (!row) throw new StowageError('unknown-report', { id });
  return toRun(row);
}

/** Newest first. */
export const allRuns = ({ state }: Store): Run[] =>
  state.rows<RunRow>('SELECT * FROM report ORDER BY number DESC').map(toRun);

export function openRuns({ state }: Store): { run: Run; expired: boolean }[] {
  return state
    .rows<RunRow>(`SELECT * FROM report WHERE ${OPEN} ORDER BY number`)
    .map((row) => ({ run: toRun(row), expired: row.expires < Date.now() }));
}

export function createRun({ state }: Store, request: RunRequest): Lease {
  return state.write(() => {
    const sql = `INSERT INTO report (state, request, attempts, expires, created) VALUES ('queued', ?, 1, ?, ?)
      RETURNING id`;
    const id = String(state.value(sql, JSON.stringify(request), Date.now() + LEASE_MS, Date.now()));
    state.run(`DELETE FROM report WHERE NOT ${OPEN} AND number <= (SELECT max(number) FROM report) - ?`, KEPT_RUNS);
    dropOrphans(state);
    return { id, attempt: 1 };
  });
}

/** Deletes the bodies and details of runs that are gone. */
export function dropOrphans(state: Connection): void {
  for (const table of ['report_body', 'report_detail']) {
    state.run(`DELETE FROM ${table} WHERE report NOT IN (SELECT id FROM report)`);
  }
}

export function noteJob({ state }: Store, { id, attempt }: Lease, operationId: string): void {
  state.run(`UPDATE report SET operation = ? WHERE ${LEASED}`, operationId, id, attempt);
}

export function claimRun({ state }: Store, { id, attempt }: Lease): RunRequest {
  const sql = `UPDATE report SET state = 'running', expires = ? WHERE ${LEASED} AND state = 'queued' RETURNING request`;
  const request = state.value<string>(sql, Date.now() + LEASE_MS, id, attempt);
  if (request === undefined) throw leaseLost(id);
  return JSON.parse(request);
}

export function renewLease({ state }: Store, { id, attempt }: Lease): void {
  state.run(`UPDATE report SET expires = ? WHERE ${LEASED}`, Date.now() + LEASE_MS, id, attempt);
}

/** Ends an attempt's lease, and gives the next. `null` if someone else was first. */
export function requeueRun({ state }: Store, { id, attempt }: Lease): Lease | null {
  const sql = `UPDATE report SET state = 'queued', attempts = attempts + 1, operation = NULL, expires = ?
    WHERE ${LEASED} AND ${OPEN}`;
  return state.run(sql, Date.now() + LEASE_MS, id, attempt) ? { id, attempt: attempt + 1 } : null;
}

export function failRun({ state }: Store, { id, attempt }: Lease, error: Failure): void {
  const sql = `UPDATE report SET state = 'failed', error = ?, ended = ? WHERE ${LEASED} AND ${OPEN}`;
  state.run(sql, JSON.stringify(error), Date.now(), id, attempt);
}

export function completeRun({ state }: Store, { id, attempt }: Lease, counts: ReportCounts): void {
  const sql = `UPDATE report SET state = 'done', counts = ?, ended = ? WHERE ${LEASED} AND state = 'running'`;
  if (!state.run(sql, JSON.stringify(counts), Date.now(), id, attempt)) throw leaseLost(id);
}

const leaseLost = (id: string) => new StowageError('report-lease-lost', { id }, 'refused');
