import type { DuplicatesJobs } from '../../../shared/model/duplicates.ts';
import type { Wordings } from '../../jobs/wording.ts';

export const duplicatesWordings: Wordings<keyof DuplicatesJobs> = {};
