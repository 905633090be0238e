import type { Cli } from '../command.ts';
import { declareTransfer } from './transfer.ts';

export function declareInsight(cli: Cli): void {
  declareTransfer(cli);
}
