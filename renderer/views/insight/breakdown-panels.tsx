import type { ReactNode } from 'react';
import { kindColor } from '../../../shared/content-kind.ts';
import { formatSize } from '../../../shared/format.ts';
import { t } from '../../../shared/messages/index.ts';
import type { Filter } from '../../../shared/model/filter.ts';
import type { Breakdown } from '../../../shared/model/overview.ts';
import { providerName } from '../../../shared/overview-words.ts';
import { useJobs } from '../../jobs/jobs-store.ts';
import { openSearch } from '../search/search-store.ts';
import { Absent, type Figure, Figures, Panel, type PanelProps } from './panel.tsx';

function figure({ volume }: PanelProps, key: string, label: ReactNode, bytes: number, filter: Filter | null): Figure {
  const open = filter ? () => openSearch({ volume: volume.volume, filter }) : undefined;
  return { key, label, bytes, value: formatSize(bytes, !volume.complete), open };
}

function SummedPanel({ volume, title, rowsOf }: PanelProps & { title: string; rowsOf(sums: Breakdown): Figure[] }) {
  const { breakdown, breakdownDue } = volume;
  const summing = useJobs(({ active }) => active.some(({ kind }) => kind === 'breakdown'));
  return (
    <Panel title={title} volume={volume}>
      {breakdown ? (
        <Figures rows={rowsOf(breakdown)} />
      ) : (
        <Absent text={t(summing ? 'window.insight.doing.breakdown' : 'window.insight.notSummed')} />
      )}
      {breakdown && breakdownDue && <p className="overview-gap soft">{t('window.insight.updating')}</p>}
    </Panel>
  );
}

export function TypePanel(props: PanelProps) {
  const rowsOf = ({ byType }: Breakdown) =>
    byType.map(({ type, allocatedBytes }) => ({
      ...figure(props, type, t(`window.explorer.kind.${type}`), allocatedBytes, { kinds: [type] }),
      color: kindColor(type),
    }));
  return <SummedPanel {...props} title={t('window.insight.type')} rowsOf={rowsOf} />;
}

export function AgePanel(props: PanelProps) {
  const rowsOf = ({ byAge }: Breakdown) =>
    byAge.map(({ age, allocatedBytes, newerThan, olderThan }) => {
      const filter = { newerThan: newerThan ?? undefined, olderThan: olderThan ?? undefined };
      return figure(props, age, t(`insight.age.${age}`), allocatedBytes, age === 'unknown' ? null : filter);
    });
  return <SummedPanel {...props} title={t('window.insight.age')} rowsOf={rowsOf} />;
}

export function CloudPanel(props: PanelProps) {
  const { volume } = props;
  const rows = (volume.byProvider ?? []).flatMap((share) => {
    const label = (where: 'local' | 'cloudOnly') => (
      <span className="clip">
        {providerName(share)}{' '}
        {(share.provider || where === 'cloudOnly') && <span className="soft">{t(`insight.${where}`)}</span>}
      </span>
    );
    const here: Filter['cloud'] = share.provider
      ? ['DOWNLOADED', 'SYNCED_LOCAL', 'PINNED_LOCAL', 'ERROR_OR_CONFLICT']
      : ['NOT_CLOUD'];
    const away = { cloud: ['CLOUD_ONLY', 'CLOUD_UNKNOWN'] } satisfies Filter;
    return [
      figure(props, `${share.provider} here`, label('local'), share.localBytes, { cloud: here }),
      {
        ...figure(props, `${share.provider} away`, label('cloudOnly'), share.cloudOnlyBytes, away),
        color: 'var(--line-strong)',
        open: () => openSearch({ volume: volume.volume, filter: away, size: 'logical' }),
      },
    ].filter(({ bytes }) => bytes > 0);
  });
  return (
    <Panel title={t('window.insight.cloud')} volume={volume}>
      <Figures rows={rows} wide />
    </Panel>
  );
}
