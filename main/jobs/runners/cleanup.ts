import type { CleanupJobs } from '../../../shared/model/cleanup.ts';
import type { Runners } from '../runner.ts';

export const cleanupRunners: Runners<keyof CleanupJobs> = {};
