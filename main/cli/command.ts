import { isAbsolute } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import { StowageError } from '../../shared/failure.ts';
import { t } from '../../shared/messages/index.ts';
import { decodeName } from '../../shared/names.ts';
import type { Paging } from '../../shared/paging.ts';
import { childPath } from '../platform/paths.ts';
import { orNull } from '../platform/system-error.ts';
import { userFs } from '../platform/user-fs.ts';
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

export function workingFolder(): string {
  const folder = orNull(() => process.cwd());
  if (folder === null) throw new StowageError('no-working-folder');
  // Node replaces a byte that is not UTF-8, and the result could name another folder.
  return folder.includes('\ufffd') ? decodeName(userFs().realpathSync.native('.', 'buffer')) : folder;
}

/** Not normalised: `link/..` is wherever the link's target's parent is, and only the disk knows that. */
export function absolute(path: string): string {
  if (path === '') throw new InvalidArgumentError(t('cli.emptyPath'));
  return isAbsolute(path) ? path : childPath(workingFolder(), path);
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
