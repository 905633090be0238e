import { StowageError } from '../../shared/failure.ts';
import type { ReportsJobs } from '../../shared/model/reports.ts';
import { describeProblem } from '../../shared/problems.ts';
import { applyEdit } from '../cleanup/edit.ts';
import type { JobContext } from '../inventory/job-context.ts';
import { readSmallFile } from '../inventory/read-gate.ts';
import { currentEdit } from './current-edit.ts';
import { LARGEST_TEXT } from './examine.ts';
import { patched, versionOf } from './patch.ts';
import { noteApplied } from './results.ts';

type EditJob = ReportsJobs['reports.edit'];

/** Has the cleanup executor make a finding's edit, which the person has confirmed. */
export async function apply(
  { id, finding }: EditJob['request'],
  { store, signal, startWalker }: JobContext<'reports.edit'>,
): Promise<EditJob['result']> {
  const { path, version, splices } = currentEdit(store, id, finding, 'everywhere').patch;
  const outdated = new StowageError('edit-outdated', { path }, 'refused');
  const read = readSmallFile(path, LARGEST_TEXT);
  if (read.outcome === 'failed') throw new StowageError('path-unreadable', { path, code: read.code });
  if (read.outcome !== 'read' || versionOf(read.status) !== version) throw outdated;

  const edit = { path, version: read.status, content: patched(read.value, splices) };
  const made = await applyEdit(edit, { store, signal, startWalker });
  if (made.outcome !== 'edited') {
    if (made.problem.code === 'changed') throw outdated;
    const status = made.outcome === 'skipped' ? 'refused' : 'failed';
    throw new StowageError('edit-not-made', { path, why: describeProblem(made.problem).join(' ') }, status);
  }
  noteApplied(store, id, finding, made.planId);
  return { planId: made.planId };
}
