import type { Columns } from '../file-table.ts';

/** Up to this size a file is read once, whole: opening it a second time would cost more than the rest of it does. */
export const SMALL_BYTES = 16 * 1024;

/**
 * `sample` brings rows up to date and hashes a little of each; `hash` hashes the whole of each; `side-by-side` reads one
 * class of files together; `clones` measures what each shares; `list` sums the marks of what `folders` hold now.
 */
export type TaskKind = 'sample' | 'hash' | 'side-by-side' | 'clones' | 'list';

export interface Task {
  kind: TaskKind;
  rows: Int32Array;
  /** It may take long enough that no other task should wait behind it. */
  isLong: boolean;
  /** The path of each folder that the rows are in, by its index. */
  folders: Map<number, string>;
}

/** The counters of one thread, in shared memory, so that a long read shows as progress, and its order to stop. */
export const Meter = { bytes: 0, files: 1, stop: 2, end: 3 } as const;

export type ToHasher = { columns: Columns; meter: Float64Array } | Task;

export interface Answer {
  /** Some row could not be read, or is not the file or size that it was, so the candidates must be chosen again. */
  surprised: boolean;
  /** For `list`, by the folder's index. One that could not be listed is missing. */
  marks: Map<number, number>;
}
