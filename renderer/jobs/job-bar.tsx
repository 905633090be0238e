import './job-bar.css';
import { t } from '../../shared/messages/index.ts';
import type { Job } from '../../shared/model/job.ts';
import { Button } from '../parts/button.tsx';
import { Spinner } from '../parts/states.tsx';
import { PathText } from '../parts/text.tsx';
import { Facts } from '../parts/view.tsx';
import { cancelJob, useJobs } from './jobs-store.ts';
import { factsOf, wordingOf } from './wordings.ts';

/** Live progress, under whichever view is open. */
export function JobBar() {
  const { active } = useJobs();
  return active.map((job) => <RunningJob key={job.operationId} job={job} />);
}

function RunningJob({ job }: { job: Job }) {
  const { kind, state } = job;
  const [path] = wordingOf(job).paths(job);
  return (
    <section className="job-bar row" aria-label={t('window.jobs.progress', { kind: t(`terms.jobKind.${kind}`) })}>
      <Spinner />
      <div className="grow">
        <h2>{state === 'running' ? wordingOf(job).doing() : t(`terms.jobState.${state}`)}</h2>
        {path && <PathText path={path} />}
      </div>
      <Facts facts={factsOf(job)} />
      <CancelButton job={job} />
    </section>
  );
}

export function CancelButton({ job: { operationId, kind, state } }: { job: Job }) {
  return (
    <Button disabled={state === 'cancelling'} onClick={() => cancelJob(operationId)}>
      {t(kind === 'scan' ? 'window.scan.cancel' : 'window.jobs.cancel')}
    </Button>
  );
}
