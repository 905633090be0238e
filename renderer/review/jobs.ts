import type { CleanupJobs } from '../../shared/model/cleanup.ts';
import { isOver, type Job } from '../../shared/model/job.ts';
import { call, onNotice } from '../engine/bridge.ts';

/** Settles with the job once it is over. */
export function jobEnd<Kind extends keyof CleanupJobs>(operationId: string): Promise<Job<Kind>> {
  return new Promise((resolve, reject) => {
    const take = (job: Job | undefined) => {
      if (!job || !isOver(job.state)) return;
      stop();
      resolve(job as Job<Kind>);
    };
    const ask = () =>
      call('jobs.get', { operationId }).then(take, (error) => {
        stop();
        reject(error);
      });
    const listening = [
      onNotice('jobs', ({ jobs }) => take(jobs.find((job) => job.operationId === operationId))),
      onNotice('restarted', ask),
    ];
    function stop(): void {
      for (const end of listening) end();
    }
    void ask();
  });
}

/** Has the records checked against the disk. Nothing is lost if it fails, since every cleanup does the same first. */
export const settle = (): void => void call('cleanup.settle', {}).catch(console.warn);

const ACTING: string[] = ['move', 'undo', 'purge'] satisfies (keyof CleanupJobs)[];

settle();
// The person may have been in their file manager's trash.
addEventListener('focus', settle);
onNotice('drives', settle);
onNotice('jobs', ({ jobs }) => {
  if (jobs.some(({ kind, state }) => ACTING.includes(kind) && (state === 'partial' || state === 'failed'))) settle();
});
