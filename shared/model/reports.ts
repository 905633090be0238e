export type ReportsJobs = Record<never, never>;
