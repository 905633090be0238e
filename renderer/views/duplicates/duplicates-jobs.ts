import { amountText, freedText } from '../../../shared/duplicate-words.ts';
import { formatBytes, formatCount, formatDuration } from '../../../shared/format.ts';
import { t } from '../../../shared/messages/index.ts';
import { BACKUP_STATES, type CompareProgress, type DuplicatesJobs } from '../../../shared/model/duplicates.ts';
import type { Fact, Wordings } from '../../jobs/wording.ts';

const progress = (now: CompareProgress): Fact[] => [
  [t(`duplicates.stage.${now.stage}`), amountText(now)],
  [t('window.duplicates.read'), formatBytes(now.bytesRead)],
];

export const duplicatesWordings: Wordings<keyof DuplicatesJobs> = {
  duplicates: {
    title: () => t('terms.jobKind.duplicates'),
    doing: () => t('window.duplicates.finding'),
    paths: () => [],
    progress,
    result: (result) => [
      [t('window.duplicates.toFree'), freedText(result)],
      [t('window.duplicates.read'), formatBytes(result.bytesRead)],
      [t('window.duplicates.section.not-compared'), formatCount(result.notCompared)],
      [t('window.scan.elapsed'), formatDuration(result.elapsedMs)],
    ],
  },
  'backup-check': {
    title: () => t('terms.jobKind.backup-check'),
    doing: () => t('window.duplicates.backup.checking'),
    paths: ({ request }) => [request.path],
    progress,
    result: ({ states }) =>
      BACKUP_STATES.map((state) => [t(`duplicates.backupState.${state}`), formatCount(states[state].files)]),
  },
};
