import { fork } from 'node:child_process';
import { parse } from 'node:path';
import type { Child } from '../../platform/channel.ts';
import { entryPoint } from '../../platform/entry-point.ts';
import { startThread } from '../../platform/thread.ts';

export type StartWalker = () => Child<unknown, unknown>;

// A walker keeps next to nothing, so a small nursery costs no time and saves memory in every thread.
export const startWalkerThread: StartWalker = () =>
  startThread('walker', { resourceLimits: { maxYoungGenerationSizeMb: 4 } });

/**
 * For the command line. It shares no pipe with us, so that one stuck on a dead mount keeps nobody waiting, and no
 * process group, since what Ctrl-C means is for the job to decide.
 */
export const startWalkerProcess: StartWalker = () => {
  const child = fork(entryPoint('walker'), {
    serialization: 'advanced',
    detached: true,
    // In the person's own working folder, it would pass for a program that is using it.
    cwd: parse(process.execPath).root,
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
  });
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
