// The only way in for a result. What passes can name files that the catalog holds, and say nothing of their content.
import * as z from 'zod/mini';
import { StowageError } from '../../shared/failure.ts';
import {
  type EvaluationReport,
  type FileInRoot,
  type FindingDetail,
  type Lease,
  MOST_FINDINGS,
  MOST_RELATED,
  REPORT_KINDS,
  type ReportBody,
  type ReportCounts,
  SEVERITIES,
  SEVERITY_OF,
  type Severity,
  UNCHECKED_REASONS,
} from '../../shared/model/reports.ts';
import type { Store } from '../catalog/store.ts';
import { readRoots } from '../inventory/approved-roots.ts';
import { isWithin } from '../platform/paths.ts';
import { isInCatalog } from './catalog-lookup.ts';
import type { Patch } from './patch.ts';
import { completeRun, findRun } from './runs.ts';

const file = { root: z.string(), path: z.string() };
const findingId = z.string().check(z.regex(/^f[1-9]\d{0,5}$/));
const line = z.int().check(z.minimum(1));
const kind = z.enum(REPORT_KINDS);

const finding = z
  .strictObject({
    id: findingId,
    kind,
    severity: z.enum(SEVERITIES),
    ...file,
    lines: z.nullable(z.tuple([line, line]).check(z.refine(([first, last]) => first <= last))),
    related: z.array(z.strictObject(file)).check(z.maxLength(MOST_RELATED)),
  })
  .check(z.refine(({ kind, severity }) => SEVERITY_OF[kind] === severity));

const findings = z.array(finding).check(
  z.maxLength(MOST_FINDINGS),
  z.refine((all) => new Set(all.map(({ id }) => id)).size === all.length),
);

const bodySchema = z.strictObject({
  findings,
  changes: z.strictObject({ since: z.nullable(z.string()), new: z.array(findingId), resolved: findings }),
  skipped: z.array(
    z.strictObject({ reason: z.enum(UNCHECKED_REASONS), path: z.nullable(z.string()), kind: z.nullable(kind) }),
  ),
});

export interface StoredDetail {
  detail: FindingDetail;
  patch: Patch | null;
  /** Stands for the version and the part of the file that is quoted, so that a later run need not read it again. */
  quoted: string | null;
}

export interface RunResult {
  body: ReportBody;
  counts: ReportCounts;
  keys: string[];
  /** By the finding's id. */
  details: Map<string, StoredDetail>;
}

export function countFindings({ findings, changes }: Omit<ReportBody, 'skipped'>) {
  const countOf = (wanted: Severity) => findings.filter(({ severity }) => severity === wanted).length;
  return {
    findings: findings.length,
    bySeverity: { high: countOf('high'), medium: countOf('medium'), low: countOf('low') },
    new: changes.new.length,
    resolved: changes.resolved.length,
  };
}

export function saveResult(store: Store, lease: Lease, { body, counts, keys, details }: RunResult): void {
  check(store, body);
  const { state } = store;
  state.write(() => {
    completeRun(store, lease, counts);
    state.run('INSERT INTO report_body VALUES (?, ?, ?)', lease.id, JSON.stringify(body), JSON.stringify(keys));
    for (const [id, { detail, patch, quoted }] of details) {
      const sql = 'INSERT INTO report_detail VALUES (?, ?, ?, ?, ?)';
      state.run(sql, lease.id, id, JSON.stringify(detail), JSON.stringify(patch), quoted);
    }
  });
}

/** The refusal says where the fault is and never what was there, which may be a file's text. */
function check(store: Store, body: ReportBody): void {
  const [issue] = bodySchema.safeParse(body).error?.issues ?? [];
  if (issue) throw new StowageError('report-malformed', { where: issue.path.join('.') || 'result' });
  const roots = readRoots(store);
  const isKnown = ({ root, path }: FileInRoot) =>
    roots.some((approved) => approved.path === root) && isWithin(path, root) && isInCatalog(store, roots, path);
  const stranger = body.findings.find((found) => ![found, ...found.related].every(isKnown));
  if (stranger) throw new StowageError('report-unknown-file', { finding: stranger.id });
}

export function readBody({ state }: Store, id: string): { body: ReportBody; keys: string[] } {
  const row = state.row<{ body: string; keys: string }>('SELECT body, keys FROM report_body WHERE report = ?', id);
  if (!row) return { body: { findings: [], changes: { since: null, new: [], resolved: [] }, skipped: [] }, keys: [] };
  return { body: JSON.parse(row.body), keys: JSON.parse(row.keys) };
}

export function readReport(store: Store, id: string, withDetails: boolean): EvaluationReport {
  return store.state.read(() => {
    const report = { ...findRun(store, id), ...readBody(store, id).body };
    if (!withDetails) return report;
    const sql = 'SELECT finding, detail FROM report_detail WHERE report = ? ORDER BY rowid';
    const rows = store.state.rows<{ finding: string; detail: string }>(sql, id);
    return { ...report, details: Object.fromEntries(rows.map((row) => [row.finding, JSON.parse(row.detail)])) };
  });
}

function detailWhere({ state }: Store, condition: string, ...values: string[]): StoredDetail | undefined {
  const sql = `SELECT detail, patch, quoted FROM report_detail WHERE ${condition}`;
  const row = state.row<{ detail: string; patch: string; quoted: string | null }>(sql, ...values);
  return row && { detail: JSON.parse(row.detail), patch: JSON.parse(row.patch), quoted: row.quoted };
}

export const readDetail = (store: Store, id: string, finding: string): StoredDetail | undefined =>
  detailWhere(store, 'report = ? AND finding = ?', id, finding);

export const detailThatQuoted = (store: Store, quoted: string): StoredDetail | undefined =>
  detailWhere(store, 'quoted = ?', quoted);

export function noteApplied({ state }: Store, id: string, finding: string, planId: string): void {
  const sql = "UPDATE report_detail SET detail = json_set(detail, '$.planId', ?) WHERE report = ? AND finding = ?";
  state.run(sql, planId, id, finding);
}
