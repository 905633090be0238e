import type { ScanProgress, ScanRequest, ScanResult } from './scan.ts';

/** What each kind of job is asked, reports while it runs, and leaves behind. */
export interface JobKinds {
  scan: { request: ScanRequest; progress: ScanProgress; result: ScanResult };
}
