import { createLinuxLister } from './linux/lister.ts';
import type { Lister } from './lister.ts';
import { macCalls } from './macos/calls.ts';
import { createMacLister } from './macos/lister.ts';
import { createWindowsLister } from './windows/lister.ts';

/**
 * Also turns cloud downloads off for the process, where the system has such a switch. It stands apart from `platform`
 * because every walker thread loads it.
 */
export function createLister(): Lister {
  if (process.platform === 'win32') return createWindowsLister();
  return process.platform === 'darwin' ? createMacLister(macCalls()) : createLinuxLister();
}
