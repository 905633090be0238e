import type { CleanupJobs } from '../../../shared/model/cleanup.ts';
import type { Wordings } from '../../jobs/wording.ts';

export const cleanupWordings: Wordings<keyof CleanupJobs> = {};
