import type { InsightJobs } from '../../../shared/model/insight.ts';
import type { Wordings } from '../../jobs/wording.ts';

export const insightWordings: Wordings<keyof InsightJobs> = {};
