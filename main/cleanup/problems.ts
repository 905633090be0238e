import type { Problem, ProblemCode } from '../../shared/model/cleanup.ts';
import { errorCode } from '../platform/system-error.ts';

/** Stops one item, and leaves the others to go on. */
export class Obstacle extends Error {
  readonly problem: Problem;

  constructor(code: ProblemCode, details: Omit<Problem, 'code'> = {}) {
    super(code);
    this.problem = { code, ...details };
  }
}

export interface Setback {
  /** `skipped` is our own decision, and `failed` the system's. */
  outcome: 'skipped' | 'failed';
  problem: Problem;
}

const SYSTEM_PROBLEMS: [ProblemCode, string[]][] = [
  ['denied', ['EACCES', 'EPERM', 'EPRIVACY']],
  ['read-only', ['EROFS']],
  ['busy', ['EBUSY']],
  ['name-taken', ['EEXIST']],
  ['no-rename', ['EXDEV', 'EINVAL', 'ENOTSUP', 'ENOSYS']],
];

/** The codes which say that a path leads nowhere, or no longer through real folders. */
export const isAbsence = (error: unknown): boolean => ['ENOENT', 'ENOTDIR', 'ELOOP'].includes(errorCode(error) ?? '');

/** Throws again whatever is not about one item, such as a failure of the audit. */
export function setbackOf(error: unknown): Setback {
  if (error instanceof Obstacle) return { outcome: 'skipped', problem: error.problem };
  const detail = errorCode(error);
  if (detail === undefined || !/^(E[A-Z]+|WIN32_\d+|UNKNOWN)$/.test(detail)) throw error;
  if (isAbsence(error)) return { outcome: 'skipped', problem: { code: 'changed' } };
  const code = SYSTEM_PROBLEMS.find(([, codes]) => codes.includes(detail))?.[0] ?? 'system';
  return { outcome: code === 'no-rename' ? 'skipped' : 'failed', problem: { code, detail } };
}
