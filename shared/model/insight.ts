import type { ExportRequest, ExportResult, Import, TransferProgress } from './transfer.ts';

export interface InsightJobs {
  /** Sums the scans by type and age. */
  breakdown: { request: Record<string, never>; progress: never; result: Record<string, never> };
  import: { request: { file: string }; progress: TransferProgress; result: { imports: Import[] } };
  export: { request: ExportRequest; progress: TransferProgress; result: ExportResult };
  /** Deletes the trees of imports that were removed or never finished. */
  sweep: { request: Record<string, never>; progress: never; result: { trees: number } };
}
