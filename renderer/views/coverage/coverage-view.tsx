import './coverage.css';
import { Play, RefreshCw } from 'lucide-react';
import { t } from '../../../shared/messages/index.ts';
import type { Coverage, ErrorGroup } from '../../../shared/model/coverage.ts';
import type { Root } from '../../../shared/model/root.ts';
import { act } from '../../engine/act.ts';
import { useQuery } from '../../engine/use-query.ts';
import { startScan, useScanning } from '../../jobs/jobs-store.ts';
import { Button } from '../../parts/button.tsx';
import { Answer } from '../../parts/states.tsx';
import { PathText } from '../../parts/text.tsx';
import { TONE_ICONS } from '../../parts/tone.tsx';
import { Card, Sheet, ViewHeader } from '../../parts/view.tsx';
import { NothingScanned } from '../../roots/nothing-scanned.tsx';
import { useRootSelect } from '../../roots/root-select.tsx';
import { outermost, useRoots } from '../../roots/roots-store.ts';
import { ErrorList, SkippedList } from './path-lists.tsx';
import { VolumeCard } from './volume-card.tsx';

export function CoverageView() {
  const roots = useRoots((state) => state.roots);
  const [root, rootSelect] = useRootSelect();
  const path = root?.path;
  const query = useQuery('coverage.get', { path, limit: 1 });
  const nameOf = (path: string) => roots.find((root) => root.path === path)?.name ?? path;
  const waiting = (root ? [root] : outermost(roots)).filter(({ unfinished, totals }) => unfinished || !totals);
  return (
    <>
      <ViewHeader title={t('window.coverage.title')}>{rootSelect}</ViewHeader>
      {roots.length === 0 ? (
        <NothingScanned />
      ) : (
        <Answer to={query}>
          {(coverage) => (
            <Sheet>
              <Verdict coverage={coverage} complete={coverage.complete && waiting.length === 0} />
              {waiting.map((root) => (
                <WaitingCard key={root.path} root={root} />
              ))}
              {coverage.groups.map((group) => (
                <GroupCard
                  key={`${group.root}\0${group.kind}${group.remedy}`}
                  group={group}
                  name={nameOf(group.root)}
                />
              ))}
              {coverage.groups.some(({ count, examples }) => count > examples.length) && <ErrorList path={path} />}
              {coverage.volumes.map((volume) => (
                <VolumeCard key={volume.root} volume={volume} name={nameOf(volume.root)} />
              ))}
              {coverage.skippedCount > 0 && <SkippedList path={path} />}
            </Sheet>
          )}
        </Answer>
      )}
    </>
  );
}

function Verdict({ coverage, complete }: { coverage: Coverage; complete: boolean }) {
  const tone = complete ? 'good' : 'warning';
  const Icon = TONE_ICONS[tone];
  const sentences = [
    complete && t('window.coverage.noErrors'),
    coverage.errorCount > 0 && t('window.coverage.banner.errors', { count: coverage.errorCount }),
    coverage.pendingCount > 0 && t('window.coverage.pending', { count: coverage.pendingCount }),
    coverage.skippedCount > 0 && t('window.coverage.skippedCount', { count: coverage.skippedCount }),
  ];
  return (
    <div className="coverage-verdict row" data-tone={tone}>
      <Icon />
      <div>
        <h2>{t(complete ? 'window.coverage.complete' : 'window.coverage.incomplete')}</h2>
        <p className="soft">{sentences.filter(Boolean).join(' ')}</p>
      </div>
    </div>
  );
}

/** A root whose scan has not started, is running, or stopped early. */
function WaitingCard({ root: { path, name, unfinished, available } }: { root: Root }) {
  const scanning = useScanning(path);
  const state = scanning ? 'scanning' : unfinished ? 'unfinished' : 'notScanned';
  return (
    <Card
      title={t('window.coverage.inRoot', { what: t(`window.roots.state.${state}`), name })}
      text={t(`window.coverage.waiting.${state}`)}
      actions={
        <Button
          icon={Play}
          disabled={scanning || !available}
          onClick={() => startScan([path], unfinished ? 'resume' : 'full')}
        >
          {t(unfinished ? 'window.scan.resume' : 'window.scan.start')}
        </Button>
      }
    />
  );
}

function GroupCard({ group: { root, kind, remedy, count, examples }, name }: { group: ErrorGroup; name: string }) {
  const scanning = useScanning(root);
  return (
    <Card
      title={t('window.coverage.inRoot', { what: t(`terms.errorKind.${kind}`), name })}
      text={t(`terms.remedy.${remedy}`)}
      actions={
        <>
          {remedy === 'full-disk-access' && (
            <Button look="primary" onClick={() => act('desktop.openFullDiskAccess', {})}>
              {t('window.coverage.fullDiskAccess')}
            </Button>
          )}
          <Button
            icon={RefreshCw}
            title={t('window.coverage.retryHint')}
            disabled={scanning}
            onClick={() => startScan([root], 'retry')}
          >
            {t('window.coverage.retry')}
          </Button>
        </>
      }
    >
      <ul className="coverage-examples">
        {examples.map((path) => (
          <li key={path}>
            <PathText path={path} />
          </li>
        ))}
        {count > examples.length && (
          <li className="soft">{t('window.coverage.more', { count: count - examples.length })}</li>
        )}
      </ul>
    </Card>
  );
}
