// A thread that helps to empty a large folder.
import { workerData } from 'node:worker_threads';
import { emptyFolder } from '../platform/empty-folder.ts';
import { mover } from './disk.ts';
import { type Helping, openTarget } from './remove.ts';

const { target, share, stop }: Helping = workerData;
const folder = openTarget(target);
try {
  for (const _ of emptyFolder(mover(), folder, share)) if (Atomics.load(stop, 0)) break;
} finally {
  mover().close(folder);
}
