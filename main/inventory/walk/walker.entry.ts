// A walker in a thread, or in a process that the command line forked.
import { parentPort } from 'node:worker_threads';
import { serveWalker } from './serve-walker.ts';

const line = parentPort ?? process;
if (!parentPort) {
  // Ctrl-C reaches the whole process group, and what it means is for the job to decide.
  process.on('SIGINT', () => {});
  process.on('disconnect', () => process.exit());
}

serveWalker({
  send: (message, movable) =>
    parentPort ? parentPort.postMessage(message, movable) : process.send?.(message as object),
  onMessage: (listener) => line.on('message', listener),
});
