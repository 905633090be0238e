// A walker in a thread, or in a process that the command line forked.
import { constants, getPriority, setPriority } from 'node:os';
import type { Channel } from '../../platform/channel.ts';
import { orNull } from '../../platform/system-error.ts';
import { threadParent } from '../../platform/thread.ts';
import { serveWalker } from './serve-walker.ts';

const NICENESS = 10;

function processParent(): Channel<unknown, unknown> {
  process.on('disconnect', () => process.exit());
  return {
    send: (message) => process.send?.(message as object),
    onMessage: (listener) => process.on('message', listener),
  };
}

// Walkers take every core, so they give way to the window and to a cancel. Only Linux has a priority for each thread.
if (process.platform === 'linux')
  orNull(() => setPriority(Math.min(getPriority() + NICENESS, constants.priority.PRIORITY_LOW)));
serveWalker(threadParent() ?? processParent());
