import { createLinuxLister } from './linux/lister.ts';
import type { Lister } from './lister.ts';

/**
 * Also turns cloud downloads off for the process, where the system has such a switch. It stands apart from `platform`
 * because every walker thread loads it.
 */
export function createLister(): Lister {
  return createLinuxLister();
}
