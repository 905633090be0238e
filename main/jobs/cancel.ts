import { setTimeout as sleep } from 'node:timers/promises';
import { type CancelOutcome, isOver } from '../../shared/model/job.ts';
import type { Store } from '../catalog/store.ts';
import { orNull } from '../platform/system-error.ts';
import { askToStop, bury, buryDeadJobs, findJob, livePid, stateOf } from './queue.ts';

const GRACE_MS = 200;
const CHECK_MS = 5;

/** Asks, waits a moment, kills, and records the outcome. It never waits for the exit, which may not come. */
export async function cancelJob(store: Store, operationId: string, killed = false): Promise<CancelOutcome> {
  if (!killed) buryDeadJobs(store);
  if (!askToStop(store, operationId)) return stateOf(store, operationId) ? 'already-over' : 'unknown';
  const isGoing = () => !isOver(stateOf(store, operationId) ?? 'failed');
  const pid = livePid(store, operationId);
  // A job in this very process is waited for: its walkers cannot hold it up, and nobody would be left to answer.
  const deadline = pid === process.pid ? Number.POSITIVE_INFINITY : performance.now() + GRACE_MS;
  while (pid !== null && isGoing() && performance.now() < deadline) await sleep(CHECK_MS);
  if (isGoing()) {
    if (pid !== null && livePid(store, operationId) === pid) orNull(() => process.kill(pid, 'SIGKILL'));
    bury(store, operationId);
  }
  return findJob(store, operationId)?.cancelled ? 'stopped' : 'already-over';
}
