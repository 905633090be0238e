import type { Cli } from '../command.ts';

export function declareDuplicates(_: Cli): void {}
