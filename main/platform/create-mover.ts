import { createLinuxMover } from './linux/mover.ts';
import { macCalls } from './macos/calls.ts';
import { bindMoverCalls, createMacMover } from './macos/mover.ts';
import type { Mover } from './mover.ts';
import { createWindowsMover } from './windows/mover.ts';

export function createMover(): Mover {
  if (process.platform === 'win32') return createWindowsMover();
  return process.platform === 'darwin' ? createMacMover(macCalls(), bindMoverCalls()) : createLinuxMover();
}
