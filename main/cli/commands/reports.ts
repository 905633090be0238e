import type { Cli } from '../command.ts';

export function declareReports(_: Cli): void {}
