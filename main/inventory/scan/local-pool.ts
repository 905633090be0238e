import { startWalkerThread } from '../walk/start-walker.ts';
import { LOCAL_LIMITS, WalkerPool } from '../walk/walker-pool.ts';

let spare: WalkerPool | undefined;

/** Starts the threads for the next scan now, so that they load while the process does the rest of its start-up. */
export function warmLocalPool(): WalkerPool {
  spare ??= new WalkerPool(startWalkerThread, LOCAL_LIMITS).warmUp();
  return spare;
}

export function takeLocalPool(): WalkerPool {
  const pool = warmLocalPool();
  spare = undefined;
  return pool;
}
