import { runJob } from '../../jobs/run-job.ts';
import { onParent, startWalker, tellParent } from './parent.ts';

// This process starts ahead of its job, so it has time to load what a scan needs.
void import('../../inventory/scan/scan.ts');

onParent('run', ({ stateFolder, operationId }) => {
  runJob(stateFolder, operationId, { startWalker })
    .catch(console.error)
    .finally(() => tellParent({ type: 'done' }));
});
