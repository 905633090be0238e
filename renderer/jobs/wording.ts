import type { Job, JobKind } from '../../shared/model/job.ts';
import type { JobKinds } from '../../shared/model/job-kinds.ts';

export type Fact = [label: string, value: string];

/** How the progress bar and Activity speak of one kind of job. */
export interface Wording<Kind extends JobKind> {
  /** A noun, such as "Resumed scan". */
  title(job: Job<Kind>): string;
  /** What it is doing, such as "Scanning". */
  doing(): string;
  /** Where it is at work. */
  paths(job: Job<Kind>): string[];
  progress(progress: JobKinds[Kind]['progress']): Fact[];
  result(result: JobKinds[Kind]['result']): Fact[];
}

export type Wordings<Kinds extends JobKind> = { [Kind in Kinds]: Wording<Kind> };
