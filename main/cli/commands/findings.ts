import type { Cli } from '../command.ts';

export function declareFindings(_: Cli): void {}
