import type { InsightJobs } from '../../../shared/model/insight.ts';
import type { Runners } from '../runner.ts';

export const insightRunners: Runners<keyof InsightJobs> = {};
