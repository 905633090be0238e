// A walker in a thread, or in a process that the command line forked.
import type { Channel } from '../../platform/channel.ts';
import { threadParent } from '../../platform/thread.ts';
import { serveWalker } from './serve-walker.ts';

function processParent(): Channel<unknown, unknown> {
  process.on('disconnect', () => process.exit());
  return {
    send: (message) => process.send?.(message as object),
    onMessage: (listener) => process.on('message', listener),
  };
}

serveWalker(threadParent() ?? processParent());
