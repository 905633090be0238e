import './growth.css';
import { Equal, History, Minus, Plus, RefreshCw, TrendingDown, TrendingUp } from 'lucide-react';
import { useState } from 'react';
import { formatTime } from '../../../shared/format.ts';
import { t } from '../../../shared/messages/index.ts';
import type { Change, Growth } from '../../../shared/model/scan.ts';
import { splitPath } from '../../engine/paths.ts';
import { type Rows, usePagedQuery } from '../../engine/use-paged-query.ts';
import { startScan, useScanning } from '../../jobs/jobs-store.ts';
import { Button } from '../../parts/button.tsx';
import { SizeBar } from '../../parts/size-bar.tsx';
import { Answer, EmptyState } from '../../parts/states.tsx';
import { Delta, deltaColor, PathText } from '../../parts/text.tsx';
import { ViewHeader } from '../../parts/view.tsx';
import { VirtualTable } from '../../parts/virtual-table.tsx';
import { NothingScanned } from '../../roots/nothing-scanned.tsx';
import { useRootSelect } from '../../roots/root-select.tsx';
import { useRoots } from '../../roots/roots-store.ts';
import { openFolder, openItem } from '../../shell/navigation.ts';
import { RootsCoverageBanner } from '../coverage/coverage-banner.tsx';
import { totalsByScan } from './history.ts';
import { HistoryChart } from './history-chart.tsx';

const CHANGE_ICONS = { grew: TrendingUp, shrank: TrendingDown, appeared: Plus, went: Minus };

export function GrowthView() {
  const hasRoots = useRoots(({ roots }) => roots.length > 0);
  const [root, rootSelect] = useRootSelect();
  const path = root?.path;
  const scanning = useScanning(path);
  return (
    <>
      <ViewHeader title={t('window.growth.title')}>
        {rootSelect}
        <Button icon={RefreshCw} disabled={scanning || !hasRoots} onClick={() => startScan(path ? [path] : [])}>
          {t('window.scan.again')}
        </Button>
      </ViewHeader>
      <RootsCoverageBanner root={root} />
      {hasRoots ? <GrowthOf key={path} path={path} /> : <NothingScanned />}
    </>
  );
}

function GrowthOf({ path }: { path: string | undefined }) {
  const [since, setSince] = useState<string>();
  const query = usePagedQuery('growth.get', { path, since }, ({ changes }) => changes);
  // The history is bounded, so the chosen scan can drop out of it.
  if (since && query.current && query.failure?.code === 'unknown-scan') setSince(undefined);
  return (
    <Answer to={query}>
      {(growth) =>
        growth.since === null ? (
          <EmptyState icon={History} title={t('window.growth.first')} text={t('window.growth.firstText')} />
        ) : (
          <>
            <Summary growth={growth} since={since} setSince={setSince} />
            <Changes rows={query.rows} complete={growth.complete} />
          </>
        )
      }
    </Answer>
  );
}

function Summary({ growth, since, setSince }: { growth: Growth; since?: string; setSince(id?: string): void }) {
  const points = totalsByScan(growth.history);
  return (
    <section className="growth-summary" aria-label={t('window.growth.summary')}>
      <div>
        <p className="figure">
          {growth.deltaBytes === null ? t('terms.unknown') : <Delta bytes={growth.deltaBytes} />}
        </p>
        {growth.since && <p className="soft">{t('window.growth.since', { time: formatTime(growth.since) })}</p>}
        <select
          aria-label={t('window.growth.compare')}
          value={since ?? ''}
          onChange={({ target }) => setSince(target.value || undefined)}
        >
          <option value="">{t('window.growth.previous')}</option>
          {points
            .slice(0, -1)
            .reverse()
            .map(({ scanId, at }) => (
              <option key={scanId} value={scanId}>
                {formatTime(at)}
              </option>
            ))}
        </select>
      </div>
      <HistoryChart points={points} />
    </section>
  );
}

function Changes({ rows, complete }: { rows: Rows<Change>; complete: boolean }) {
  const [largest, setLargest] = useState(0);
  const first = rows.offset === 0 ? Math.abs(rows.items[0]?.deltaBytes ?? 0) : largest;
  if (first !== largest) setLargest(first);
  if (rows.total === 0) {
    return <EmptyState icon={Equal} title={t(complete ? 'window.growth.same' : 'window.growth.sameSoFar')} />;
  }
  const open = ({ kind, path }: Change) => (kind === 'went' ? openFolder(splitPath(path).parent) : void openItem(path));
  return (
    <VirtualTable
      label={t('window.growth.changes')}
      rows={rows}
      keyOf={({ path }) => path}
      onOpen={open}
      columns={[
        {
          title: t('window.growth.what'),
          width: 116,
          cell({ kind, deltaBytes }) {
            const Icon = CHANGE_ICONS[kind];
            return (
              <>
                <Icon color={deltaColor(deltaBytes)} />
                {t(`terms.change.${kind}`)}
              </>
            );
          },
        },
        {
          title: t('window.growth.where'),
          cell: (change) => (
            <button type="button" className="growth-link" tabIndex={-1} onClick={() => open(change)}>
              <PathText path={change.path} />
            </button>
          ),
        },
        {
          title: t('window.growth.scale'),
          width: 160,
          cell: ({ deltaBytes }) => (
            <SizeBar part={Math.abs(deltaBytes)} whole={largest} color={deltaColor(deltaBytes)} />
          ),
        },
        {
          title: t('window.growth.change'),
          width: 92,
          align: 'end',
          cell: ({ deltaBytes }) => <Delta bytes={deltaBytes} />,
        },
      ]}
    />
  );
}
