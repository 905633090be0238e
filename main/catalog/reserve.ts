import { closeSync, existsSync, openSync, rmSync, statfsSync, writevSync } from 'node:fs';
import { join } from 'node:path';
import { errorCode } from '../platform/system-error.ts';

// On a full disk SQLite cannot even be read, and a full disk is when people need us. A file holds room for that day.
const RESERVE_BYTES = 8 * 2 ** 20;
const NOISE_BYTES = 2 ** 17;

const reservePath = (stateFolder: string) => join(stateFolder, 'reserve');

export const isDiskFull = (error: unknown): boolean =>
  ['SQLITE_FULL', 'SQLITE_IOERR_SHMSIZE', 'ENOSPC', 'EDQUOT'].includes(errorCode(error) ?? '');

export function keepReserve(stateFolder: string): void {
  if (existsSync(reservePath(stateFolder))) return;
  try {
    const { bavail, bsize } = statfsSync(stateFolder);
    // Taking the room back too early would fill the disk again.
    if (bavail * bsize < 2 * RESERVE_BYTES) return;
    // Random bytes, since a filesystem that compresses would keep no room for zeros.
    const noise = new Uint32Array(NOISE_BYTES / 4).map(() => Math.random() * 2 ** 32);
    const file = openSync(reservePath(stateFolder), 'wx');
    try {
      writevSync(file, Array(RESERVE_BYTES / NOISE_BYTES).fill(noise));
    } finally {
      closeSync(file);
    }
  } catch {
    // A folder that cannot be written is reported by whichever database is opened next.
  }
}

export function releaseReserve(stateFolder: string): void {
  rmSync(reservePath(stateFolder), { force: true });
}
