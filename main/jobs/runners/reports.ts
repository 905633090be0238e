import type { ReportsJobs } from '../../../shared/model/reports.ts';
import type { Runners } from '../runner.ts';

export const reportsRunners: Runners<keyof ReportsJobs> = {};
