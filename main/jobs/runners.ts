import type { JobKind } from '../../shared/model/job.ts';
import type { JobKinds } from '../../shared/model/job-kinds.ts';
import type { JobContext } from '../inventory/job-context.ts';

export interface Outcome<Kind extends JobKind> {
  result: JobKinds[Kind]['result'];
  /** False if something could not be read or done. */
  complete: boolean;
}

type Runner<Kind extends JobKind> = (
  request: JobKinds[Kind]['request'],
  context: JobContext<Kind>,
) => Promise<Outcome<Kind>>;

/** What each kind of job does. Each loads its feature only when it runs. */
export const RUNNERS: { [Kind in JobKind]: Runner<Kind> } = {
  async scan(request, context) {
    const result = await (await import('../inventory/scan/scan.ts')).scan(request, context);
    return { result, complete: result.coverage.complete };
  },
};
