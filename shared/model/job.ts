import type { Failure } from '../failure.ts';
import type { ScanError } from './coverage.ts';
import type { JobKinds } from './job-kinds.ts';

export type JobKind = keyof JobKinds;
export type JobState = 'queued' | 'running' | 'cancelling' | 'completed' | 'partial' | 'failed';

export const isOver = (state: JobState): boolean => state === 'completed' || state === 'partial' || state === 'failed';

export type Job<Kind extends JobKind = JobKind> = {
  [K in Kind]: {
    operationId: string;
    kind: K;
    state: JobState;
    cancelled: boolean;
    request: JobKinds[K]['request'];
    progress: JobKinds[K]['progress'] | null;
    result: JobKinds[K]['result'] | null;
    failure: Failure | null;
    createdAt: string;
    endedAt: string | null;
  };
}[Kind];

export interface EventPayloads {
  queued: { kind: JobKind };
  started: { kind: JobKind };
  progress: JobKinds[JobKind]['progress'];
  error: ScanError;
  completed: { state: JobState };
  cancelled: { state: JobState };
  failed: Failure;
  /** The cursor is not in the journal any more, or never was. Read again from the start. */
  'stream.reset_required': Record<string, never>;
}

export type JobEvent = {
  [Type in keyof EventPayloads]: {
    sequence: number;
    cursor: string;
    operationId: string | null;
    at: string;
    type: Type;
    payload: EventPayloads[Type];
  };
}[keyof EventPayloads];

export type CancelOutcome = 'stopped' | 'already-over' | 'unknown';
