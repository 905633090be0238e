export type InsightJobs = Record<never, never>;
