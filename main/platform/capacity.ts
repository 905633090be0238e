import type { Capacity } from '../../shared/model/root.ts';
import { orNull } from './system-error.ts';
import { userFs } from './user-fs.ts';

/** As `df` counts: blocks kept back for the system are neither used nor free. */
export function capacityAt(path: Buffer): Capacity | null {
  const blocks = orNull(() => userFs().statfsSync(path));
  if (!blocks?.blocks) return null;
  return {
    totalBytes: blocks.blocks * blocks.bsize,
    usedBytes: (blocks.blocks - blocks.bfree) * blocks.bsize,
    freeBytes: blocks.bavail * blocks.bsize,
  };
}
