// Worker threads that are never terminated from outside. Ending a thread in the middle of a native call aborts the
// whole process, so a thread is asked to stop, and does so when it next comes to its event loop.
import { once } from 'node:events';
import { parentPort, Worker, type WorkerOptions } from 'node:worker_threads';
import type { Channel, Child } from './channel.ts';
import { entryPoint } from './entry-point.ts';

const STOP = 'stowage:stop';
const running = new Set<Worker>();

export function startThread<Sent, Received>(entry: string, options?: WorkerOptions): Child<Sent, Received> {
  const thread = new Worker(entryPoint(entry), options);
  running.add(thread);
  thread.on('exit', () => running.delete(thread));
  return {
    send: (message) => thread.postMessage(message),
    onMessage: (listener) => void thread.on('message', listener),
    onExit: (listener) => void thread.on('error', listener).on('exit', () => listener()),
    kill() {
      thread.postMessage(STOP);
      thread.unref();
    },
  };
}

/** A thread's end of the line; `null` outside a thread. */
export function threadParent<Sent, Received>(): Channel<Sent, Received> | null {
  const port = parentPort;
  return (
    port && {
      send: (message) => port.postMessage(message),
      onMessage: (listener) =>
        void port.on('message', (message) => (message === STOP ? process.exit() : listener(message))),
    }
  );
}

/** For before `process.exit`, which would terminate them. */
export async function stopThreads(): Promise<void> {
  for (const thread of running) {
    thread.ref();
    thread.postMessage(STOP);
  }
  await Promise.allSettled([...running].map((thread) => once(thread, 'exit')));
}
