import type { Cli } from '../command.ts';

export function declareSearch(_: Cli): void {}
