import type { CleanupJobs } from './cleanup.ts';
import type { DuplicatesJobs } from './duplicates.ts';
import type { FindingsJobs } from './findings.ts';
import type { InsightJobs } from './insight.ts';
import type { ReportsJobs } from './reports.ts';
import type { ScanProgress, ScanRequest, ScanResult } from './scan.ts';

/** What each kind of job is asked, reports while it runs, and leaves behind. */
export interface JobKinds extends FindingsJobs, DuplicatesJobs, CleanupJobs, ReportsJobs, InsightJobs {
  scan: { request: ScanRequest; progress: ScanProgress; result: ScanResult };
}
