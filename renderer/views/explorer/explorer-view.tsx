import './explorer.css';
import { ArrowUp, FolderSearch, RefreshCw } from 'lucide-react';
import { useEffect, useState } from 'react';
import type { Failure } from '../../../shared/failure.ts';
import { describeFailure, t } from '../../../shared/messages/index.ts';
import { call, onNotice } from '../../engine/bridge.ts';
import { splitPath } from '../../engine/paths.ts';
import { usePagedQuery } from '../../engine/use-paged-query.ts';
import { startScan, useScanning } from '../../jobs/jobs-store.ts';
import { Button, IconButton } from '../../parts/button.tsx';
import { EmptyState, Failed, Loading } from '../../parts/states.tsx';
import { ScanAge } from '../../parts/text.tsx';
import { Banner } from '../../parts/tone.tsx';
import { ViewHeader } from '../../parts/view.tsx';
import { NothingScanned } from '../../roots/nothing-scanned.tsx';
import { outermost, rootOf, useRoots } from '../../roots/roots-store.ts';
import { showInFolder, useNavigation } from '../../shell/navigation.ts';
import { CoverageBanner } from '../coverage/coverage-banner.tsx';
import { Breadcrumb } from './breadcrumb.tsx';
import type { Order } from './columns.tsx';
import { FolderContents } from './folder-contents.tsx';

export function ExplorerView() {
  const folder = useNavigation((state) => state.folder);
  if (folder) return <Explorer path={folder} />;
  return (
    <>
      <ViewHeader title={t('window.explorer.title')} />
      <NothingScanned />
    </>
  );
}

function Explorer({ path }: { path: string }) {
  const [order, setOrder] = useState<Order>({ sort: 'allocated', reverse: false });
  const list = usePagedQuery('folder.list', { path, ...order }, (page) => page.entries);
  const roots = useRoots((state) => state.roots);
  const scanning = useScanning(path);
  const { data: page, failure } = list;
  const available = rootOf(roots, path)?.available ?? false;
  const goUp = outermost(roots).some((root) => root.path === path) ? undefined : () => showInFolder(path);
  useWatch(page && available ? page.folder.path : null);

  function body() {
    const unlisted = page ? page.total === 0 && page.unfinished : failure?.code === 'not-scanned';
    if (scanning && unlisted) return <Loading text={t('window.explorer.waiting')} />;
    if (page) return <FolderContents page={page} rows={list.rows} order={order} setOrder={setOrder} goUp={goUp} />;
    if (!failure || !list.current) return <Loading />;
    return unlisted ? (
      <Missing path={path} failure={failure} goUp={goUp} />
    ) : (
      <Failed failure={failure} retry={list.retry} />
    );
  }

  return (
    <>
      <ViewHeader
        title={t('window.explorer.title')}
        lead={
          <>
            <IconButton icon={ArrowUp} label={t('window.explorer.up')} disabled={!goUp} onClick={goUp} />
            <Breadcrumb trail={page?.trail ?? [{ path, name: splitPath(path).name }]} />
          </>
        }
      >
        {page?.scannedAt && !scanning && <ScanAge time={page.scannedAt} />}
        <Button icon={RefreshCw} disabled={scanning || !available} onClick={() => startScan([path])}>
          {t('window.explorer.rescan')}
        </Button>
      </ViewHeader>
      {page && !available && <Banner tone="neutral">{t('window.explorer.unplugged')}</Banner>}
      {page && (
        <CoverageBanner path={rootOf(roots, path)?.path} errorCount={page.errorCount} unfinished={page.unfinished} />
      )}
      {body()}
    </>
  );
}

/** A folder that the catalog lacks: a root that was never scanned, or a folder that has gone. */
function Missing({ path, failure, goUp }: { path: string; failure: Failure; goUp?(): void }) {
  return (
    <EmptyState
      icon={FolderSearch}
      title={t(goUp ? 'window.explorer.gone' : 'window.roots.state.notScanned')}
      text={goUp ? t('window.explorer.goneText', { path }) : describeFailure(failure)}
    >
      <Button look="primary" onClick={goUp ?? (() => startScan([path]))}>
        {t(goUp ? 'window.explorer.up' : 'window.scan.start')}
      </Button>
    </EmptyState>
  );
}

function useWatch(path: string | null): void {
  useEffect(() => {
    // Watching only saves a rescan: the folder is shown all the same, with the age of its scan.
    const watch = (path: string | null) => void call('folder.watch', { path }).catch(console.warn);
    if (path === null) return undefined;
    watch(path);
    const stopListening = onNotice('restarted', () => watch(path));
    return () => {
      stopListening();
      watch(null);
    };
  }, [path]);
}
