import type { Cli } from '../command.ts';

export function declareCleanup(_: Cli): void {}
