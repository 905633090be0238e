import { formatBytes, formatCount, formatDuration } from '../../shared/format.ts';
import { t } from '../../shared/messages/index.ts';
import type { ScanProgress } from '../../shared/model/scan.ts';
import type { Fact, Wording } from './wording.ts';

const facts = (figures: Omit<ScanProgress, 'root'>): Fact[] => [
  [t('window.scan.files'), formatCount(figures.files)],
  [t('window.scan.folders'), formatCount(figures.directories)],
  [t('window.scan.onDisk'), formatBytes(figures.allocatedBytes)],
  [t('window.scan.errors'), formatCount(figures.errors)],
  [t('window.scan.elapsed'), formatDuration(figures.elapsedMs)],
];

export const scanWording: Wording<'scan'> = {
  title: ({ request }) => t(`window.activity.mode.${request.mode}`),
  doing: () => t('window.scan.scanning'),
  paths: ({ state, progress, request }) => (state === 'running' && progress ? [progress.root] : request.paths),
  progress: facts,
  result: ({ totals, coverage, elapsedMs }) => facts({ ...totals, errors: coverage.errorCount, elapsedMs }),
};
