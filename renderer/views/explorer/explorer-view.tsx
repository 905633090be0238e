import './explorer.css';
import { ArrowUp, FolderSearch, RefreshCw } from 'lucide-react';
import { useEffect } from 'react';
import type { Failure } from '../../../shared/failure.ts';
import { describeFailure, t } from '../../../shared/messages/index.ts';
import { call, onNotice } from '../../engine/bridge.ts';
import { splitPath } from '../../engine/paths.ts';
import { startScan, useScanning } from '../../jobs/jobs-store.ts';
import { Button, IconButton } from '../../parts/button.tsx';
import { EmptyState, Failed, Loading } from '../../parts/states.tsx';
import { ScanAge } from '../../parts/text.tsx';
import { Banner } from '../../parts/tone.tsx';
import { ViewHeader } from '../../parts/view.tsx';
import { ImportBanner } from '../../roots/import-banner.tsx';
import { NothingScanned } from '../../roots/nothing-scanned.tsx';
import { outermost, rootOf, useRoots } from '../../roots/roots-store.ts';
import { showInFolder, useNavigation } from '../../shell/navigation.ts';
import { CoverageBanner } from '../coverage/coverage-banner.tsx';
import { Breadcrumb } from './breadcrumb.tsx';
import { FolderContents } from './folder-contents.tsx';
import { Toolbar } from './toolbar.tsx';
import { useFolder } from './use-folder.ts';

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
  const folder = useFolder(path);
  const { list } = folder;
  const roots = useRoots((state) => state.roots);
  const imported = useRoots((state) => rootOf(state.imports, path));
  const scanning = useScanning(path) && !imported;
  const { data: page, failure } = list;
  const available = !imported && (rootOf(roots, path)?.available ?? false);
  const isTop = (imported ? [imported] : outermost(roots)).some((top) => top.path === path);
  const goUp = isTop ? undefined : () => showInFolder(path);
  useWatch(page && available ? page.folder.path : null);

  function body() {
    const unlisted = page ? page.total === 0 && page.unfinished : failure?.code === 'not-scanned';
    if (scanning && unlisted) return <Loading text={t('window.explorer.waiting')} />;
    if (page) return <FolderContents page={page} open={folder} goUp={goUp} />;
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
        {!imported && (
          <Button icon={RefreshCw} disabled={scanning || !available} onClick={() => startScan([path])}>
            {t('window.explorer.action.rescan')}
          </Button>
        )}
      </ViewHeader>
      {imported && <ImportBanner imported={imported} />}
      {page && !imported && !available && <Banner tone="neutral">{t('window.explorer.unplugged')}</Banner>}
      {page && !imported && (
        <CoverageBanner path={rootOf(roots, path)?.path} errorCount={page.errorCount} unfinished={page.unfinished} />
      )}
      <Toolbar path={path} progress={folder.progress} />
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
