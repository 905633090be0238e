import type { Cli } from '../command.ts';
import { declareAnalytics } from './analytics.ts';
import { declareFree } from './free.ts';
import { declareTransfer } from './transfer.ts';

export function declareInsight(cli: Cli): void {
  declareAnalytics(cli);
  declareFree(cli);
  declareTransfer(cli);
}
