import { closeSync, existsSync, openSync, rmSync, statfsSync, writevSync } from 'node:fs';
import { join } from 'node:path';
import { errorCode } from '../platform/system-error.ts';

// On a full disk SQLite cannot even be read, and a full disk is when people need us. Files hold room for that day.
// The second is for cleanups alone, since a scan can use up whatever the first gives back.
const RESERVES = { reserve: 8 * 2 ** 20, 'cleanup-reserve': 2 * 2 ** 20 };
const NOISE_BYTES = 2 ** 17;

export const isDiskFull = (error: unknown): boolean =>
  ['SQLITE_FULL', 'SQLITE_IOERR_SHMSIZE', 'ENOSPC', 'EDQUOT'].includes(errorCode(error) ?? '');

export function keepReserve(stateFolder: string): void {
  try {
    for (const [name, bytes] of Object.entries(RESERVES)) {
      if (existsSync(join(stateFolder, name))) continue;
      const { bavail, bsize } = statfsSync(stateFolder);
      // Taking the room back too early would fill the disk again.
      if (bavail * bsize >= RESERVES.reserve + bytes) writeNoise(join(stateFolder, name), bytes);
    }
  } catch {
    // A folder that cannot be written is reported by whichever database is opened next.
  }
}

/** Random bytes, since a filesystem that compresses would keep no room for zeros. */
function writeNoise(path: string, bytes: number): void {
  const noise = new Uint32Array(NOISE_BYTES / 4).map(() => Math.random() * 2 ** 32);
  const file = openSync(path, 'wx');
  try {
    writevSync(file, Array(bytes / NOISE_BYTES).fill(noise));
  } finally {
    closeSync(file);
  }
}

export function releaseReserve(stateFolder: string): void {
  rmSync(join(stateFolder, 'reserve'), { force: true });
}

/** For a step of a cleanup that can be repeated. If the disk is full, it is tried again with each reserve's room. */
export function withRoom<Result>(stateFolder: string | null, step: () => Result): Result {
  for (;;) {
    try {
      return step();
    } catch (error) {
      const reserves =
        stateFolder && isDiskFull(error) ? Object.keys(RESERVES).map((name) => join(stateFolder, name)) : [];
      const next = reserves.find(existsSync);
      if (!next) throw error;
      rmSync(next, { force: true });
    }
  }
}
