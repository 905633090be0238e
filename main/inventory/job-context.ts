import type { ScanError } from '../../shared/model/coverage.ts';
import type { JobKinds } from '../../shared/model/job-kinds.ts';
import type { Store } from '../catalog/store.ts';
import type { StartWalker } from './walk/start-walker.ts';

/** What a feature is handed when it runs as a job, so that it need know nothing of the queue. */
export interface JobContext<Kind extends keyof JobKinds> {
  store: Store;
  operationId: string;
  /** A job that is cancelled gives what it has, within 200 ms, or is killed. It only hears while it awaits. */
  signal: AbortSignal;
  /** Starts a walker in a process of its own. */
  startWalker: StartWalker;
  /** Call it freely: only a few a second are kept. */
  progress(progress: JobKinds[Kind]['progress']): void;
  errors(errors: ScanError[]): void;
}
