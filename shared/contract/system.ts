import * as z from 'zod/mini';
import type { Failure } from '../failure.ts';
import type { CancelOutcome, Job, JobEvent } from '../model/job.ts';
import { type Settings, settingsSchema } from '../model/settings.ts';
import { count, id, type Page, paging, takes } from './operation.ts';

export const EVENT_PAGE_LIMIT = 1024;

export interface CacheStatus {
  state: 'absent' | 'available' | 'degraded';
  /** Why it is degraded. */
  problems: ('unreadable' | 'damaged' | 'newer' | 'quarantined')[];
  volumes: number | null;
  folders: number | null;
  files: number | null;
  scans: number | null;
  catalogBytes: number | null;
  stateBytes: number | null;
}

export const system = {
  /** Newest first. */
  'jobs.list': takes(paging).gives<{ jobs: Job[] } & Page>(),
  'jobs.get': takes({ operationId: id }).gives<Job>(),
  /** `killed` is for a caller that has already ended the job's process in order to stop it. */
  'jobs.cancel': takes({ operationId: id, killed: z._default(z.boolean(), false) }).gives<{
    outcome: CancelOutcome;
    job: Job | null;
  }>(),
  /** Oldest first, at most 1,024 at a time. Pass `cursor` back as `after` while `more` is set, or to follow. */
  'events.read': takes({
    operationId: z.optional(id),
    after: z.optional(id),
    limit: z._default(count, EVENT_PAGE_LIMIT),
    /** Without `after`, gives the last events and not the first. */
    latest: z._default(z.boolean(), false),
  }).gives<{ events: JobEvent[]; cursor: string; more: boolean }>(),

  'settings.get': takes({}).gives<Settings>(),
  'settings.set': takes(z.partial(settingsSchema).shape).gives<Settings>(),
  'cache.status': takes({}).gives<CacheStatus>(),
};

/** What the engine tells the window unasked. Each is a hint to ask again. */
export type Notice =
  { type: 'jobs'; jobs: Job[] } | { type: 'catalog' } | { type: 'drives' } | { type: 'warning'; warning: Failure };
