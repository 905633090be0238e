import type { FindingsJobs } from '../../../shared/model/findings.ts';
import type { Wordings } from '../../jobs/wording.ts';

export const findingsWordings: Wordings<keyof FindingsJobs> = {};
