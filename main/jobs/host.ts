import type { Child } from '../platform/channel.ts';

/** How the engine gets more processes: utility processes in the window, plain ones on the command line. */
export interface Host {
  /**
   * Has `runJob` called for a job that is in the queue. Settles, without failing, once that is over or has died.
   * Without it, jobs run in the engine's own process.
   */
  runJob?(operationId: string): Promise<void>;
  /** Starts a process that calls `serveWalker`, for a mount that can hang. */
  startWalker(): Child<unknown, unknown>;
}
