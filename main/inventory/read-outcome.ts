import type { HashStatus } from '../../shared/model/cloud.ts';
import type { ErrorKind } from '../../shared/model/coverage.ts';
import type { RawEntry } from '../platform/lister.ts';

/** In the units of a listing, so that the two compare directly. */
export type FileStatus = Pick<
  RawEntry,
  'logical' | 'allocated' | 'links' | 'inodeLow' | 'inodeHigh' | 'modified' | 'changed' | 'created'
>;

export type Refusal =
  /** `DEFERRED`: it is, or lies in, a placeholder or a cloud mount. `UNAVAILABLE`: its provider failed to answer. */
  | { outcome: 'placeholder'; hashStatus: HashStatus }
  /** A folder, link, FIFO, socket or device, or anything on a virtual filesystem. */
  | { outcome: 'not-a-file' }
  /** It is not the file that was expected, or it changed while it was read. */
  | { outcome: 'changed' }
  | { outcome: 'too-large' }
  | { outcome: 'failed'; kind: ErrorKind; code: string };

/** `status` held both before and after the reading. */
export type ReadOutcome<Value> = { outcome: 'read'; value: Value; status: FileStatus } | Refusal;

export const DEFERRED: Refusal = { outcome: 'placeholder', hashStatus: 'DEFERRED' };
export const NOT_A_FILE: Refusal = { outcome: 'not-a-file' };
export const CHANGED: Refusal = { outcome: 'changed' };
