import type { FindingsJobs } from '../../../shared/model/findings.ts';
import type { Runners } from '../runner.ts';

export const findingsRunners: Runners<keyof FindingsJobs> = {};
