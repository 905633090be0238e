import { runJob } from '../../jobs/run-job.ts';
import { onParent, startWalker, tellParent } from './parent.ts';

onParent('run', ({ stateFolder, operationId }) => {
  runJob(stateFolder, operationId, { startWalker })
    .catch(console.error)
    .finally(() => tellParent({ type: 'done' }));
});
