import { formatBytes } from './format.ts';
import { t } from './messages/index.ts';
import type { Problem } from './model/cleanup.ts';
import type { Reason } from './model/findings.ts';
import { describeReason } from './reasons.ts';

/** Why a cleanup did not do something, in sentences. Policy's own reasons need no words of ours beside them. */
export function describeProblem(
  { code, path, detail, bytes = 0, ...problem }: Problem,
  reasons: Reason[] = [],
): string[] {
  const policy = [...(problem.reasons ?? []), ...reasons].map(describeReason);
  const isSaidByPolicy = policy.length > 0 && ['protected', 'outside-roots'].includes(code);
  const own = t(`cleanup.problem.${code}`, { replace: { path, detail, size: formatBytes(bytes) }, defaultValue: code });
  return isSaidByPolicy ? policy : [own, ...policy];
}

/** What removing something would free. */
export const formatSaving = (bytes: number, upTo: boolean): string =>
  upTo ? t('cleanup.upTo', { size: formatBytes(bytes) }) : formatBytes(bytes);
