import {
  type FileInRoot,
  MOST_FINDINGS,
  MOST_RELATED,
  REPORT_KINDS,
  type ReportFinding,
  SEVERITY_OF,
} from '../../shared/model/reports.ts';
import { innermost } from '../platform/paths.ts';
import { isInCatalog } from './catalog-lookup.ts';
import { changesSince, type Reach } from './changes.ts';
import { detailOf } from './details.ts';
import type { Inquiry } from './inquiry.ts';
import { countFindings, type RunResult } from './results.ts';
import { shortHash } from './short-hash.ts';
import type { Suspect } from './suspect.ts';

const byUrgency = (a: Suspect, b: Suspect) =>
  REPORT_KINDS.indexOf(a.kind) - REPORT_KINDS.indexOf(b.kind) ||
  (b.weight ?? 0) - (a.weight ?? 0) ||
  (a.path === b.path ? (a.lines?.[0] ?? 0) - (b.lines?.[0] ?? 0) : a.path < b.path ? -1 : 1);

/** Turns what the checks found into a report: the most urgent, numbered, with their details apart. */
export async function compile(inquiry: Inquiry, reach: Reach): Promise<RunResult> {
  const { store, roots } = inquiry;
  const inRoot = (path: string): FileInRoot => ({ root: innermost(roots, path)?.path ?? '', path });
  // Another scan may have dropped a file since it was checked.
  const isKnown = (path: string) => isInCatalog(store, roots, path);
  const findings: ReportFinding[] = [];
  const details: RunResult['details'] = new Map();
  const keys: string[] = [];
  const repeats = new Map<string, number>();
  for (const suspect of inquiry.suspects.sort(byUrgency)) {
    await inquiry.pace();
    const { kind, path, lines, related = [], identity } = suspect;
    const isKept = findings.length < MOST_FINDINGS;
    if (isKept && !isKnown(path)) continue;
    const key = shortHash(kind, path, identity);
    repeats.set(key, (repeats.get(key) ?? 0) + 1);
    keys.push(`${key}${repeats.get(key)}`);
    if (!isKept) continue;
    const id = `f${findings.length + 1}`;
    const others = related.slice(0, MOST_RELATED).filter(isKnown).map(inRoot);
    findings.push({ id, kind, severity: SEVERITY_OF[kind], ...inRoot(path), lines, related: others });
    details.set(id, detailOf(inquiry, suspect));
  }

  const changes = changesSince(inquiry, reach, findings, keys);
  const { listed, ...skipped } = inquiry.unchecked.summary();
  const counts = {
    ...countFindings({ findings, changes }),
    cut: keys.length - findings.length,
    ...skipped,
    filesChecked: inquiry.filesChecked,
    filesRead: inquiry.filesRead,
  };
  return { body: { findings, changes, skipped: listed }, counts, keys, details };
}
