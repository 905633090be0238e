import { Play } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatBytes, formatClock } from '../../../shared/format.ts';
import { describeFailure, t } from '../../../shared/messages/index.ts';
import { isOver, type Job, type JobEvent } from '../../../shared/model/job.ts';
import { allRows } from '../../engine/use-paged-query.ts';
import { useQuery } from '../../engine/use-query.ts';
import { cancelJob, startScan, useScanning } from '../../jobs/jobs-store.ts';
import { ScanFacts } from '../../jobs/scan-bar.tsx';
import { Button } from '../../parts/button.tsx';
import { Answer } from '../../parts/states.tsx';
import { PathText } from '../../parts/text.tsx';
import { Badge, Banner } from '../../parts/tone.tsx';
import { VirtualTable } from '../../parts/virtual-table.tsx';
import { rootOf, useRoots } from '../../roots/roots-store.ts';
import { JobBadge, jobFigures, jobTitle } from './job-summary.tsx';
import { useEvents } from './use-events.ts';

export function JobDetails({ operationId }: { operationId: string }) {
  const job = useQuery('jobs.get', { operationId }, ['jobs', 'catalog']);
  const { events, failure } = useEvents(operationId);
  const problem = failure ?? job.data?.failure;
  return (
    <section className="job-details" aria-label={t('window.activity.details')}>
      <Answer to={job}>{(job) => <JobHeader job={job} />}</Answer>
      {problem && <Banner tone="danger">{describeFailure(problem)}</Banner>}
      {events?.length === 0 && <Banner tone="neutral">{t('window.activity.expired')}</Banner>}
      <VirtualTable
        label={t('window.activity.events')}
        rows={allRows(events ?? [], operationId)}
        keyOf={(event) => event.cursor}
        columns={[
          {
            title: t('window.activity.time'),
            width: 130,
            cell: ({ at }) => <span className="soft digits">{formatClock(at)}</span>,
          },
          { title: t('window.activity.event'), cell: describeEvent },
        ]}
      />
    </section>
  );
}

function JobHeader({ job }: { job: Job }) {
  const roots = useRoots((state) => state.roots);
  const scanning = useScanning();
  const figures = jobFigures(job);
  const stopped = job.state === 'completed' ? [] : job.request.paths.filter((path) => rootOf(roots, path)?.unfinished);
  return (
    <header className="row">
      <h2>{jobTitle(job)}</h2>
      <span className="grow">
        <JobBadge job={job} />
      </span>
      {figures && <ScanFacts progress={figures} />}
      {!isOver(job.state) && <Button onClick={() => cancelJob(job.operationId)}>{t('window.scan.cancel')}</Button>}
      {isOver(job.state) && stopped.length > 0 && (
        <Button icon={Play} disabled={scanning} onClick={() => startScan(stopped, 'resume')}>
          {t('window.scan.resume')}
        </Button>
      )}
    </header>
  );
}

function describeEvent(event: JobEvent): ReactNode {
  switch (event.type) {
    case 'progress': {
      const { files, allocatedBytes } = event.payload;
      return t('window.activity.progress', { count: files, size: formatBytes(allocatedBytes) });
    }
    case 'error':
      return (
        <>
          <Badge tone="warning">{t(`terms.errorKind.${event.payload.kind}`)}</Badge>
          <PathText path={event.payload.path} />
        </>
      );
    case 'failed':
      return describeFailure(event.payload);
    case 'completed':
      return t(event.payload.state === 'completed' ? 'window.activity.finished' : 'window.activity.finishedPartly');
    case 'stream.reset_required':
      return t('window.activity.expired');
    default:
      return t(`window.activity.happened.${event.type}`);
  }
}
