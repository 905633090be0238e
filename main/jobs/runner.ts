import type { JobKind } from '../../shared/model/job.ts';
import type { JobKinds } from '../../shared/model/job-kinds.ts';
import type { JobContext } from '../inventory/job-context.ts';

export interface Outcome<Kind extends JobKind> {
  result: JobKinds[Kind]['result'];
  /** False if something could not be read or done. */
  complete: boolean;
}

/** What some kinds of job do. Each loads its feature only when it runs. */
export type Runners<Kinds extends JobKind> = {
  [Kind in Kinds]: (request: JobKinds[Kind]['request'], context: JobContext<Kind>) => Promise<Outcome<Kind>>;
};
