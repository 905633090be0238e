import { once } from 'node:events';
import type { Page } from '../../shared/contract/operation.ts';
import type { Failure } from '../../shared/failure.ts';
import { describeFailure, t } from '../../shared/messages/index.ts';
import type { Report } from './report.ts';

export const FORMATS = ['human', 'json', 'ndjson'] as const;
export type Format = (typeof FORMATS)[number];

const PIECE_LENGTH = 1 << 16;
const LONG_LIST = 1000;
/** JSON leaves these as they are, and a terminal would obey them. */
const UNSAFE = /[\u007f-\u009f\u2028\u2029\p{Bidi_Control}]/gu;

export const toJson = (value: unknown): string =>
  JSON.stringify(value).replace(UNSAFE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);

/** Resolves once it has all been handed to the system. */
export async function write(texts: Iterable<string>): Promise<void> {
  let piece = '';
  for (const text of texts) {
    piece += text;
    if (piece.length < PIECE_LENGTH) continue;
    if (!process.stdout.write(piece)) await once(process.stdout, 'drain');
    piece = '';
  }
  await new Promise((resolve) => process.stdout.write(piece, resolve));
}

export const writeLines = (lines: string[]): Promise<void> => write(lines.map((line) => `${line}\n`));

const explained = (failure: Failure) => ({ code: failure.code, message: describeFailure(failure), ...failure.values });

const isLongList = (value: unknown) => Array.isArray(value) && value.length > LONG_LIST;
const holdsLongList = (row: unknown): row is object =>
  typeof row === 'object' && row !== null && !Array.isArray(row) && Object.values(row).some(isLongList);

/** Lists go row by row, since one of a million entries is longer than a string can be. */
function* fieldByField(record: object): Generator<string> {
  yield '{';
  const fields = Object.entries(record).filter(([, value]) => value !== undefined);
  for (const [index, [name, value]] of fields.entries()) {
    yield `${index ? ',' : ''}${toJson(name)}:`;
    if (!Array.isArray(value) || value.length === 0) yield toJson(value);
    else {
      for (const [row, item] of value.entries()) {
        yield row ? ',' : '[';
        if (holdsLongList(item)) yield* fieldByField(item);
        else yield toJson(item);
      }
      yield ']';
    }
  }
  yield '}';
}

function* envelope(report: Report, warnings: Failure[]): Generator<string> {
  const { kind, status = 'ok', failure, operationId = Math.random().toString(16).slice(2, 14) } = report;
  const head = {
    schema: 'stowage.output/v1',
    kind,
    operationId,
    generatedAt: new Date().toISOString(),
    status: status === 'usage' ? 'failed' : status,
  };
  yield `${toJson(head).slice(0, -1)},"data":`;
  yield* fieldByField(report.data);
  yield `,${toJson({ warnings: warnings.map(explained), errors: failure ? [explained(failure)] : [] }).slice(1)}\n`;
}

export async function print(report: Report, format: Format, warnings: Failure[]): Promise<void> {
  if (format !== 'human') return write(envelope(report, warnings));
  const { next, total }: Partial<Page> = report.data;
  const more = next && total ? [t('cli.more', { count: total - next, next })] : [];
  await writeLines([...report.human(), ...more]);
  const said = [...warnings, ...(report.failure ? [report.failure] : [])].map(
    (failure) => `${describeFailure(failure)}\n`,
  );
  if (said.length > 0) await new Promise((resolve) => process.stderr.write(said.join(''), resolve));
}
