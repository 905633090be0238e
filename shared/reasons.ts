import { t } from './messages/index.ts';
import type { Evidence, Unavailable } from './model/evidence.ts';
import type { Cause } from './model/findings.ts';

/** One sentence, in plain words. */
export function describeReason(reason: Cause): string {
  if ('relation' in reason) {
    const what = t(`findings.reasons.guard.${reason.code}`);
    return t(`findings.reasons.guarded.${reason.relation}`, { what, path: reason.path });
  }
  switch (reason.code) {
    case 'in-use':
      return t(`findings.reasons.in-use.${reason.how}`, { process: reason.process, pid: String(reason.pid) });
    case 'referenced':
      return t(`findings.reasons.referenced.${reason.from}`, { path: reason.path });
    case 'program-owned':
      return t(`findings.reasons.program-owned.${reason.owner}`);
    case 'evidence-missing': {
      const what = t(`findings.reasons.field.${reason.field}`);
      return t('findings.reasons.evidence-missing', { what, why: describeUnavailable(reason.why) });
    }
    case 'in-sync-root':
      return t('findings.reasons.in-sync-root', { provider: t(`terms.provider.${reason.provider}`) });
    case 'pinned-version':
      return t('findings.reasons.pinned-version', { count: reason.paths.length, path: reason.paths[0] ?? '' });
    case 'tracked-files':
      return t('findings.reasons.tracked-files', { count: reason.count, path: reason.path });
    case 'uncommitted-work':
      return t('findings.reasons.uncommitted-work', { count: reason.count });
    default:
      return t(`findings.reasons.${reason.code}`, { replace: reason, defaultValue: reason.code });
  }
}

/** A clause, such as "git is not installed". */
export function describeUnavailable({ reason, tool, detail, because }: Unavailable): string {
  const why = t(`findings.reasons.unavailable.${because ?? reason}`, {
    tool: tool ?? t('findings.reasons.unnamedTool'),
  });
  return detail ? t('findings.reasons.withDetail', { why, detail }) : why;
}

/** How to get the thing back. */
export function describeRecovery(evidence: Pick<Evidence, 'recoverability' | 'restoreCommand'>): string {
  const how = t(`findings.recoverability.${evidence.recoverability}`);
  return evidence.restoreCommand ? t('findings.restoreWith', { how, command: evidence.restoreCommand }) : how;
}
