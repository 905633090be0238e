export const EXPORT_FORMATS = ['stowage', 'ncdu', 'csv'] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

export const EXPORT_ENDINGS: Record<ExportFormat, string> = { stowage: 'ndjson', ncdu: 'json', csv: 'csv' };

/** A folder tree that was read from a file. Nothing in it is ever checked against a disk. */
export interface Import {
  id: number;
  /** Reaches it even where its own path has been scanned here too. It exists on no disk. */
  path: string;
  /** The path of its top, as the file gave it. */
  sourcePath: string;
  name: string;
  file: string;
  /** What wrote the file, such as `ncdu`. */
  program: string;
  /** `null` if the file does not say. */
  scannedAt: string | null;
  importedAt: string;
  stale: true;
  files: number;
  directories: number;
  logicalBytes: number;
  allocatedBytes: number;
  /** What its scan could not read. */
  errorCount: number;
}

export interface ExportRequest {
  as: ExportFormat;
  /** Scanned folders; none means every scanned root. */
  paths: string[];
  /** `null` is the standard output of the job's process. */
  file: string | null;
}

export interface ExportResult {
  file: string | null;
  roots: string[];
  entries: number;
  bytes: number;
  /** False if the scans left something unread. */
  complete: boolean;
}

export interface TransferProgress {
  entries: number;
}
