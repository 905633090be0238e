import { fork } from 'node:child_process';
import { Worker } from 'node:worker_threads';
import type { Child } from '../../platform/channel.ts';
import { entryPoint } from '../../platform/entry-point.ts';

export type StartWalker = () => Child<unknown, unknown>;

export const startWalkerThread: StartWalker = () => {
  // A walker keeps next to nothing, so a small nursery costs no time and saves memory in every thread.
  const thread = new Worker(entryPoint('walker'), { resourceLimits: { maxYoungGenerationSizeMb: 4 } });
  return {
    send: (message) => thread.postMessage(message),
    onMessage: (listener) => void thread.on('message', listener),
    onExit: (listener) => void thread.on('error', listener).on('exit', () => listener()),
    kill: () => {
      thread.unref();
      void thread.terminate();
    },
  };
};

/** For the command line. It shares no pipe with us, so that one stuck on a dead mount keeps nobody waiting. */
export const startWalkerProcess: StartWalker = () => {
  const child = fork(entryPoint('walker'), { serialization: 'advanced', stdio: ['ignore', 'ignore', 'ignore', 'ipc'] });
  return {
    send: (message) => void child.send(message as object, () => {}),
    onMessage: (listener) => void child.on('message', listener),
    onExit: (listener) => void child.on('error', listener).on('exit', () => listener()),
    kill: () => {
      child.kill('SIGKILL');
      child.unref();
      child.channel?.unref();
    },
  };
};
