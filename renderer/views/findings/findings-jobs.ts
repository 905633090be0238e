import { formatCount, formatDuration } from '../../../shared/format.ts';
import { t } from '../../../shared/messages/index.ts';
import type { FindingsJobs } from '../../../shared/model/findings.ts';
import type { Wordings } from '../../jobs/wording.ts';

export const findingsWordings: Wordings<keyof FindingsJobs> = {
  findings: {
    title: () => t('terms.jobKind.findings'),
    doing: () => t('window.findings.job.doing'),
    paths: () => [],
    progress: ({ checked, candidates }) => [
      [t('window.findings.job.candidates'), formatCount(candidates)],
      [t('window.findings.job.checked'), formatCount(checked)],
    ],
    result: ({ count, startedAt, endedAt }) => [
      [t('window.findings.title'), formatCount(count)],
      [t('window.scan.elapsed'), formatDuration(Date.parse(endedAt ?? startedAt) - Date.parse(startedAt))],
    ],
  },
  explain: {
    title: () => t('terms.jobKind.explain'),
    doing: () => t('window.findings.job.doing'),
    paths: ({ request }) => [request.path],
    progress: () => [],
    result: ({ policy }) => [[t('findings.column.class'), t(`findings.policy.${policy}`)]],
  },
};
