import './findings.css';
import { ListChecks, RefreshCw, SearchCheck, SearchX, Sparkles, TriangleAlert } from 'lucide-react';
import { describeLimits } from '../../../shared/finding-words.ts';
import { formatCount } from '../../../shared/format.ts';
import { t } from '../../../shared/messages/index.ts';
import type { FindingGroup, FindingsSummary } from '../../../shared/model/findings.ts';
import { useQuery } from '../../engine/use-query.ts';
import { useScanning } from '../../jobs/jobs-store.ts';
import { Button } from '../../parts/button.tsx';
import { Answer, EmptyState, Loading } from '../../parts/states.tsx';
import { Age } from '../../parts/text.tsx';
import { Badge } from '../../parts/tone.tsx';
import { ViewHeader } from '../../parts/view.tsx';
import { addToTray } from '../../review/tray-store.ts';
import { NothingScanned } from '../../roots/nothing-scanned.tsx';
import { useRoots } from '../../roots/roots-store.ts';
import { FindingDetails } from './finding-details.tsx';
import { Filters, Shelves } from './finding-filters.tsx';
import { FindingList } from './finding-list.tsx';
import { clearFilter, isFiltered, trayItems, useFindings } from './findings-store.ts';
import { Limits } from './limits.tsx';
import { check, useChecking, useFreshCheck } from './use-check.ts';

export function FindingsView() {
  const hasRoots = useRoots(({ roots }) => roots.length > 0);
  const { filter, by } = useFindings();
  const query = useQuery('findings.groups', { ...filter, by });
  const pass = query.data?.pass;
  const checking = useChecking();
  useFreshCheck(pass);
  const safe = trayItems(query.data?.groups.flatMap(({ rows }) => rows) ?? []).filter(
    ({ policy }) => policy === 'safe',
  );
  return (
    <>
      <ViewHeader title={t('window.findings.title')}>
        {pass?.endedAt && <Age time={pass.endedAt} phrase={(age) => t('window.findings.checkedAge', { age })} />}
        <Button icon={RefreshCw} disabled={checking || !hasRoots} onClick={check}>
          {t('window.findings.again')}
        </Button>
        <Button look="primary" icon={ListChecks} disabled={safe.length === 0} onClick={() => addToTray(safe)}>
          {t('window.findings.addSafe')}
        </Button>
      </ViewHeader>
      {hasRoots ? <Answer to={query}>{(data) => <Results {...data} />}</Answer> : <NothingScanned />}
    </>
  );
}

function Results({ groups, totals, dismissedCount, pass }: FindingsSummary & { groups: FindingGroup[] }) {
  const [checking, scanning] = [useChecking(), useScanning()];
  const filtered = useFindings(({ filter }) => isFiltered(filter));
  const isBare = groups.length === 0 && !filtered && dismissedCount === 0;
  if (isBare && checking) return <Loading text={t('window.findings.looking')} />;
  if (!pass) {
    if (scanning) return <Loading text={t('window.findings.waitingForScan')} />;
    return (
      <EmptyState icon={Sparkles} title={t('window.findings.never')} text={t('window.findings.neverText')}>
        <Button look="primary" onClick={check}>
          {t('window.findings.look')}
        </Button>
      </EmptyState>
    );
  }
  const fellShort = !pass.endedAt || describeLimits(pass).some(({ isFailure }) => isFailure);
  const nothing = fellShort ? (
    <EmptyState
      icon={TriangleAlert}
      tone="warning"
      title={t('window.findings.incomplete')}
      text={t('window.findings.incompleteText')}
    />
  ) : (
    <EmptyState icon={SearchCheck} title={t('window.findings.nothing')} text={t('window.findings.nothingText')} />
  );
  return (
    <>
      {!isBare && <Shelves totals={totals} />}
      {!isBare && <Filters dismissedCount={dismissedCount} />}
      {groups.length > 0 ? (
        <div className="findings-body">
          <FindingList groups={groups} />
          <FindingDetails groups={groups} />
        </div>
      ) : filtered ? (
        <EmptyState icon={SearchX} title={t('window.findings.noMatch')}>
          <Button onClick={clearFilter}>{t('window.findings.clearFilters')}</Button>
        </EmptyState>
      ) : (
        nothing
      )}
      <Limits pass={pass} open={isBare} />
    </>
  );
}

/** How many findings can go to review. */
export function FindingsBadge() {
  const totals = useQuery('findings.list', { limit: 1 }).data?.totals;
  const count = totals ? totals.safe.count + totals.ask.count : 0;
  return count > 0 ? <Badge title={t('window.findings.items', { count })}>{formatCount(count)}</Badge> : null;
}
