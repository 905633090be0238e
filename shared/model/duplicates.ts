export type DuplicatesJobs = Record<never, never>;
