import { formatCount } from '../../../shared/format.ts';
import { t } from '../../../shared/messages/index.ts';
import type { ReportsJobs } from '../../../shared/model/reports.ts';
import type { Wordings } from '../../jobs/wording.ts';

export const reportsWordings: Wordings<keyof ReportsJobs> = {
  'reports.evaluate': {
    title: () => t('terms.jobKind.reports.evaluate'),
    doing: () => t('window.reports.running'),
    paths: () => [],
    progress: ({ stage, files }) => [
      [t('window.reports.step'), t(`reports.stage.${stage}`)],
      [t('window.reports.files'), formatCount(files)],
    ],
    result: ({ findings, resolved, skipped }) => [
      [t('window.reports.section.findings'), formatCount(findings)],
      [t('window.reports.section.resolved'), formatCount(resolved)],
      [t('window.reports.section.skipped'), formatCount(skipped)],
    ],
  },
  'reports.edit': {
    title: () => t('terms.jobKind.reports.edit'),
    doing: () => t('window.reports.editing'),
    paths: () => [],
    progress: () => [],
    result: () => [],
  },
};
