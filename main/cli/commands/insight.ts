import type { Cli } from '../command.ts';

export function declareInsight(_: Cli): void {}
