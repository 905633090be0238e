import { linux } from './linux/index.ts';
import { macCalls } from './macos/calls.ts';
import { createMacPlatform } from './macos/index.ts';
import type { Platform } from './platform.ts';
import { windows } from './windows/index.ts';

function runningPlatform(): Platform {
  if (process.platform === 'win32') return windows;
  return process.platform === 'darwin' ? createMacPlatform(macCalls) : linux;
}

export const platform = runningPlatform();
