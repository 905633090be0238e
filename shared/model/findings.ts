export type FindingsJobs = Record<never, never>;
