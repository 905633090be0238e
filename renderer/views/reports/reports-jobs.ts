import type { ReportsJobs } from '../../../shared/model/reports.ts';
import type { Wordings } from '../../jobs/wording.ts';

export const reportsWordings: Wordings<keyof ReportsJobs> = {};
