import { isAbsolute, sep } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import { t } from '../../shared/messages/index.ts';
import type { Paging } from '../../shared/paging.ts';
import type { Report } from './report.ts';
import type { Session } from './session.ts';

const DEFAULT_LIMITS = { human: 40, json: 1000, ndjson: 1000 };

export interface Cli {
  program: Command;
  session: Session;
  /** Makes an action of something that gives a report, or `null` if it has printed for itself. */
  act<Values extends unknown[]>(
    run: (...values: Values) => Promise<Report | null>,
  ): (...values: Values) => Promise<void>;
}

/** Not normalised: `link/..` is wherever the link's target's parent is, and only the disk knows that. */
export function absolute(path: string): string {
  if (path === '') throw new InvalidArgumentError(t('cli.emptyPath'));
  return isAbsolute(path) ? path : process.cwd() + sep + path;
}

export const absoluteList = (path: string, earlier: string[] = []): string[] => [...earlier, absolute(path)];

export function wholeNumber(text: string): number {
  if (!/^\d{1,15}$/.test(text)) throw new InvalidArgumentError(t('cli.notWhole'));
  return Number(text);
}

export function paged(command: Command): Command {
  return command
    .option('--limit <count>', t('cli.options.limit'), wholeNumber)
    .option('--after <count>', t('cli.options.after'), wholeNumber);
}

export function pagingOf({ format }: Session, { limit = DEFAULT_LIMITS[format], after = 0 }: Partial<Paging>): Paging {
  return { limit, after };
}
