import { isOver, type Job } from '../../shared/model/job.ts';

/** As `setProgressBar` reads them. */
const NO_BAR = -1;
const BUSY = 2;

/** The share done by the job that is furthest behind. A scan cannot know its end, so it shows as busy. */
export function taskbarProgress(jobs: Job[]): number {
  const shares = jobs
    .filter(({ state }) => !isOver(state))
    .map(({ progress }) =>
      progress && 'done' in progress && progress.total > 0 ? Math.min(1, progress.done / progress.total) : BUSY,
    );
  return shares.length === 0 ? NO_BAR : Math.min(...shares);
}
