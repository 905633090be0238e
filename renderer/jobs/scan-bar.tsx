import './scan-bar.css';
import { formatBytes, formatCount, formatDuration } from '../../shared/format.ts';
import { t } from '../../shared/messages/index.ts';
import type { Job } from '../../shared/model/job.ts';
import type { ScanProgress } from '../../shared/model/scan.ts';
import { Button } from '../parts/button.tsx';
import { Spinner } from '../parts/states.tsx';
import { PathText } from '../parts/text.tsx';
import { Facts } from '../parts/view.tsx';
import { cancelJob, useJobs } from './jobs-store.ts';

/** Live progress, under whichever view is open. */
export function ScanBar() {
  const { active } = useJobs();
  return active.map((job) => <RunningScan key={job.operationId} job={job} />);
}

function RunningScan({ job: { operationId, state, progress, request } }: { job: Job<'scan'> }) {
  const path = progress?.root ?? request.paths[0];
  return (
    <section className="scan-bar row" aria-label={t('window.scan.progress')}>
      <Spinner />
      <div className="grow">
        <h2>{state === 'running' ? t('window.scan.scanning') : t(`terms.jobState.${state}`)}</h2>
        {path && <PathText path={path} />}
      </div>
      {progress && <ScanFacts progress={progress} />}
      <Button disabled={state === 'cancelling'} onClick={() => cancelJob(operationId)}>
        {t('window.scan.cancel')}
      </Button>
    </section>
  );
}

export function ScanFacts({ progress }: { progress: Omit<ScanProgress, 'root'> }) {
  return (
    <Facts
      facts={[
        [t('window.scan.files'), formatCount(progress.files)],
        [t('window.scan.folders'), formatCount(progress.directories)],
        [t('window.scan.onDisk'), formatBytes(progress.allocatedBytes)],
        [t('window.scan.errors'), formatCount(progress.errors)],
        [t('window.scan.elapsed'), formatDuration(progress.elapsedMs)],
      ]}
    />
  );
}
