import { setTimeout as sleep } from 'node:timers/promises';
import Database from 'better-sqlite3';
import { errorCode } from './system-error.ts';

export interface Lock {
  release(): void;
}

const RETRY_MS = 25;

/**
 * Takes a lock that dies with its process, or gives `null` if it is still held after `patienceMs`.
 * SQLite's exclusive lock on an empty file is the system's own lock on all three systems.
 */
export function tryLock(file: string, patienceMs = 0): Lock | null {
  const database = new Database(file, { timeout: patienceMs });
  try {
    database.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
    return { release: () => void database.close() };
  } catch (error) {
    database.close();
    if (errorCode(error) === 'SQLITE_BUSY') return null;
    throw error;
  }
}

/** Asks until it gets a lock. Throws if it is cancelled first. */
export async function waitForLock(attempt: () => Lock | null, signal: AbortSignal): Promise<Lock> {
  for (;;) {
    const lock = attempt();
    if (lock) return lock;
    await sleep(RETRY_MS, undefined, { signal });
  }
}
