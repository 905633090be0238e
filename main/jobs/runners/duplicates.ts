import type { DuplicatesJobs } from '../../../shared/model/duplicates.ts';
import type { Runners } from '../runner.ts';

export const duplicatesRunners: Runners<keyof DuplicatesJobs> = {};
