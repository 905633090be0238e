import type { Job, JobKind } from '../../shared/model/job.ts';
import { cleanupWordings } from '../views/cleanup/cleanup-jobs.ts';
import { duplicatesWordings } from '../views/duplicates/duplicates-jobs.ts';
import { findingsWordings } from '../views/findings/findings-jobs.ts';
import { insightWordings } from '../views/insight/insight-jobs.ts';
import { reportsWordings } from '../views/reports/reports-jobs.ts';
import { scanWording } from './scan-wording.ts';
import type { Fact, Wording, Wordings } from './wording.ts';

const WORDINGS: Wordings<JobKind> = {
  scan: scanWording,
  ...findingsWordings,
  ...duplicatesWordings,
  ...reportsWordings,
  ...cleanupWordings,
  ...insightWordings,
};

export const wordingOf = ({ kind }: Job) => WORDINGS[kind] as Wording<JobKind>;

/** The final figures, or the last that the job reported. */
export function factsOf(job: Job): Fact[] {
  if (job.result) return wordingOf(job).result(job.result);
  return job.progress ? wordingOf(job).progress(job.progress) : [];
}
