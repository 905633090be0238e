import type { Coverage } from './coverage.ts';
import type { Totals } from './item.ts';

export interface ScanProgress {
  root: string;
  files: number;
  directories: number;
  allocatedBytes: number;
  errors: number;
  elapsedMs: number;
}

export interface ScanResult {
  scanId: string;
  roots: string[];
  totals: Totals;
  coverage: Coverage;
  /** Folders read from the disk by this run; a resumed scan reads only what was left. */
  listedDirectories: number;
  elapsedMs: number;
}

export interface Change {
  path: string;
  kind: 'grew' | 'shrank' | 'appeared' | 'went';
  deltaBytes: number;
}

/** One finished scan of a root, as a point in its history. */
export interface HistoryPoint {
  scanId: string;
  root: string;
  at: string;
  allocatedBytes: number;
  complete: boolean;
}

export interface Growth {
  /** When the scan that is compared against ended; `null` if there is none yet. */
  since: string | null;
  deltaBytes: number | null;
  /** False when part of the tree was not read, so that more may have changed. */
  complete: boolean;
  /** The folders responsible, largest change first. They do not overlap. */
  changes: Change[];
  history: HistoryPoint[];
}

export interface ScanRequest {
  /** Approved roots, or folders inside them. */
  paths: string[];
  /** `resume` lists what a stopped scan left; `retry` lists only the folders that had errors. */
  mode: 'full' | 'resume' | 'retry';
  /** Part of another job. Growth is measured between the scans that a person asked for. */
  incidental?: true;
}
