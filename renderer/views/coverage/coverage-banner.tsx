import { t } from '../../../shared/messages/index.ts';
import type { Root } from '../../../shared/model/root.ts';
import { startScan, useScanning } from '../../jobs/jobs-store.ts';
import { Button } from '../../parts/button.tsx';
import { Banner } from '../../parts/tone.tsx';
import { useRoots } from '../../roots/roots-store.ts';
import { showView } from '../../shell/navigation.ts';
import { errorsIn } from './error-count.tsx';

interface BannerProps {
  /** The root that the results are from; all of them if there is none. */
  path: string | undefined;
  errorCount: number;
  unfinished: boolean;
}

/** Goes above any result that may be partial. While a scan runs, its progress says so instead. */
export function CoverageBanner({ path, errorCount, unfinished }: BannerProps) {
  const stopped = !useScanning(path) && unfinished;
  if (errorCount === 0 && !stopped) return null;
  const sentences = [
    stopped && t('window.coverage.banner.stopped'),
    errorCount > 0 && t('window.coverage.banner.errors', { count: errorCount }),
  ];
  return (
    <Banner
      tone="warning"
      actions={
        <>
          {stopped && (
            <Button onClick={() => startScan(path ? [path] : [], 'resume')}>{t('window.scan.resume')}</Button>
          )}
          <Button onClick={() => showView('coverage')}>{t('window.coverage.banner.show')}</Button>
        </>
      }
    >
      {sentences.filter(Boolean).join(' ')}
    </Banner>
  );
}

/** For a view of one whole root, or of all of them. */
export function RootsCoverageBanner({ root }: { root: Root | undefined }) {
  const roots = useRoots((state) => state.roots);
  return (
    <CoverageBanner
      path={root?.path}
      errorCount={root?.errorCount ?? errorsIn(roots)}
      unfinished={root?.unfinished ?? roots.some(({ unfinished }) => unfinished)}
    />
  );
}
