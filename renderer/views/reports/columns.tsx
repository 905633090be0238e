import { t } from '../../../shared/messages/index.ts';
import type { ReportFinding, Severity, Unchecked } from '../../../shared/model/reports.ts';
import { formatLines, uncheckedFor } from '../../../shared/report-words.ts';
import type { Column } from '../../parts/table-head.tsx';
import { PathText } from '../../parts/text.tsx';
import { Badge, type Tone } from '../../parts/tone.tsx';

const TONES: Record<Severity, Tone> = { high: 'danger', medium: 'warning', low: 'neutral' };

export const findingColumns = (newIds: string[]): Column<ReportFinding>[] => [
  {
    title: t('window.reports.column.severity'),
    width: 92,
    cell: ({ severity }) => <Badge tone={TONES[severity]}>{t(`reports.severity.${severity}`)}</Badge>,
  },
  { title: t('window.reports.column.kind'), width: 116, cell: ({ kind }) => t(`reports.kind.${kind}`) },
  {
    title: t('window.reports.column.file'),
    cell: ({ id, path }) => (
      <>
        <PathText path={path} />
        {newIds.includes(id) && <Badge tone="accent">{t('reports.new')}</Badge>}
      </>
    ),
  },
  {
    title: t('window.reports.column.lines'),
    width: 88,
    align: 'end',
    cell: ({ lines }) => lines && formatLines(lines),
  },
];

export const skippedColumns = (): Column<Unchecked>[] => [
  { title: t('window.reports.column.why'), width: 270, cell: ({ reason }) => t(`reports.skipped.${reason}`) },
  {
    title: t('window.reports.column.file'),
    cell: (skipped) => (skipped.path === null ? uncheckedFor(skipped) : <PathText path={skipped.path} />),
  },
  { title: t('window.reports.column.check'), width: 130, cell: (skipped) => skipped.path && uncheckedFor(skipped) },
];
