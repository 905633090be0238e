export type CleanupJobs = Record<never, never>;
