import { basename } from 'node:path';
import type { RunningProcess } from './processes.ts';

/** A program can rename itself, and some, like npm, put their arguments in the name. Those are cut off. */
export function withoutArguments(name: string, uses: RunningProcess['uses']): string {
  const isProgramsOwn = uses.some(({ how, path }) => how === 'running' && basename(path).startsWith(name));
  return isProgramsOwn ? name : (name.split(' ')[0] ?? name);
}
