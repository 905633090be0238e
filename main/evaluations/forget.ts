import { isSettled, type ReportCounts, type ReportFinding, type Run } from '../../shared/model/reports.ts';
import type { Store } from '../catalog/store.ts';
import { readRoots } from '../inventory/approved-roots.ts';
import { isWithin } from '../platform/paths.ts';
import { forgetFolders } from './folder-memory.ts';
import { forgetScopes } from './notes/folders.ts';
import { countFindings, readBody, readDetail } from './results.ts';
import { allRuns, dropOrphans } from './runs.ts';

type IsGone = (path: string) => boolean;

/** Leaves nothing that reports learnt in places which are no longer approved. */
export function forgetUnapproved(store: Store): void {
  const { catalog, state } = store;
  const roots = readRoots(store);
  const isGone: IsGone = (path) => !roots.some((root) => isWithin(path, root.path));
  forgetFolders(catalog, isGone);
  // Deleted excerpts would otherwise stay readable in the file's free pages, and in its log.
  state.value('PRAGMA secure_delete = ON');
  state.write(() => {
    forgetScopes(store, isGone);
    for (const run of allRuns(store).filter(isSettled)) {
      // A root inside a removed one stays approved, and is then what the run was about.
      const inner = roots
        .map(({ path }) => path)
        .filter((path) => run.roots.some((at) => isGone(at) && isWithin(path, at)));
      const left = [...new Set([...run.roots.filter((path) => !isGone(path)), ...inner])];
      if (left.length === 0) state.run('DELETE FROM report WHERE id = ?', run.id);
      else {
        const sql =
          "UPDATE report SET request = json_set(json_remove(request, '$.sendOnly'), '$.roots', json(?)) WHERE id = ?";
        state.run(sql, JSON.stringify(left), run.id);
        prune(store, run, isGone);
      }
    }
    dropOrphans(state);
  });
  state.value('PRAGMA wal_checkpoint(TRUNCATE)');
}

function prune(store: Store, { id, counts }: Run, isGone: IsGone): void {
  if (!counts) return;
  const { state } = store;
  const { body, keys } = readBody(store, id);
  const namesGone = ({ path, related }: ReportFinding) => isGone(path) || related.some((file) => isGone(file.path));
  // A group of copies can have more of them to remove than a finding has room to name.
  const removesGone = (finding: ReportFinding) =>
    finding.kind === 'duplicate' && readDetail(store, id, finding.id)?.detail.removals.some(({ path }) => isGone(path));
  const dropped = new Set(body.findings.filter((found) => namesGone(found) || removesGone(found)).map(({ id }) => id));
  const findings = body.findings.filter((finding) => !dropped.has(finding.id));
  const changes = {
    since: body.changes.since,
    new: body.changes.new.filter((finding) => !dropped.has(finding)),
    resolved: body.changes.resolved.filter((finding) => !namesGone(finding)),
  };
  const left: ReportCounts = { ...counts, ...countFindings({ findings, changes }), skippedBy: { ...counts.skippedBy } };
  const skipped = body.skipped.filter(({ path }) => path === null || !isGone(path));
  for (const { reason } of body.skipped.filter((entry) => !skipped.includes(entry))) {
    left.skipped--;
    left.skippedBy[reason] = (left.skippedBy[reason] ?? 1) - 1 || undefined;
  }
  const keysLeft = keys.filter((_, at) => !dropped.has(body.findings[at]?.id ?? ''));
  const sql = 'UPDATE report_body SET body = ?, keys = ? WHERE report = ?';
  state.run(sql, JSON.stringify({ findings, changes, skipped }), JSON.stringify(keysLeft), id);
  state.run('UPDATE report SET counts = ? WHERE id = ?', JSON.stringify(left), id);
  for (const finding of dropped) state.run('DELETE FROM report_detail WHERE report = ? AND finding = ?', id, finding);
}
