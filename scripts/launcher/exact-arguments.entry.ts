import { readFileSync } from 'node:fs';
import { decodeName } from '../../shared/names.ts';

/** The last `count` arguments of this Linux process, with every byte kept. */
export function exactArguments(count: number): string[] {
  // Each argument ends with a NUL, so the last piece is empty.
  return decodeName(readFileSync('/proc/self/cmdline'))
    .split('\0')
    .slice(-count - 1, -1);
}
