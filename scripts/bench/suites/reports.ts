import { appendFileSync, mkdirSync, mkdtempSync, realpathSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { EvaluationReport } from '../../../shared/model/reports.ts';
import { SetupError } from '../../setup/commands.js';
import { outputOf, stowage } from '../programs.ts';
import { targetTable } from '../report.ts';
import type { Options } from '../suite.ts';

const FILES = 10_000;
const FILE_BYTES = 10_000;
const FILES_PER_FOLDER = 100;
const SECRET_EVERY = 200;
const CHANGED = 10;
const TOKEN = ['ghp', 'x7Kq2mZp9LwT4vRb8NcY3hJd6FsG1aEu5XoQ'].join('_');
const WORDS =
  'const value = await fetch("https://example.com/api"); // the secret of a good key is café token_id 42'.split(' ');

const pathOf = (root: string, index: number) => join(root, `${Math.floor(index / FILES_PER_FOLDER)}`, `${index}.txt`);

/** All of one size, which is the worst case for the duplicate finder. */
function writeTexts(root: string): void {
  let seed = 1;
  const word = () => {
    seed = (seed * 48_271) % 2_147_483_647;
    return WORDS[seed % WORDS.length];
  };
  const line = () => `${Array.from({ length: 14 }, word).join(' ')}\n`;
  for (let index = 0; index < FILES; index++) {
    const text = (index % SECRET_EVERY === 0 ? `key = ${TOKEN}\n` : '') + Array.from({ length: 150 }, line).join('');
    mkdirSync(join(pathOf(root, index), '..'), { recursive: true });
    writeFileSync(pathOf(root, index), Buffer.alloc(FILE_BYTES, text));
  }
}

/** Seconds for the whole command, once its answer is known to be right. */
function timeRun(state: string, findings: number, filesRead: number): number {
  const began = performance.now();
  const output = outputOf(stowage('eval', 'run', '--state-dir', state, '--format', 'json'));
  const seconds = (performance.now() - began) / 1000;
  const { counts }: EvaluationReport = JSON.parse(output).data;
  if (counts?.findings !== findings || counts.filesRead !== filesRead)
    throw new SetupError(`Expected ${findings} findings from ${filesRead} files read: ${JSON.stringify(counts)}`);
  return seconds;
}

function approve(root: string, scratch: string): string {
  const state = mkdtempSync(join(scratch, 'state-'));
  outputOf(stowage('roots', 'add', root, '--state-dir', state));
  return state;
}

export async function* reports({ scratch, runs }: Options): AsyncIterable<string> {
  const newRoot = () => realpathSync(mkdtempSync(join(scratch, 'texts-')));
  const [texts, oneLine] = [newRoot(), newRoot()];
  writeTexts(texts);
  writeFileSync(join(oneLine, 'MEMORY.md'), `${'[*a '.repeat(260_000)}${TOKEN}`);

  const times = { first: [] as number[], repeat: [] as number[], line: [] as number[] };
  for (let run = 0; run < runs; run++) {
    const state = approve(texts, scratch);
    times.first.push(timeRun(state, FILES / SECRET_EVERY, FILES));
    for (let index = 1; index <= CHANGED; index++) appendFileSync(pathOf(texts, index), '.');
    times.repeat.push(timeRun(state, FILES / SECRET_EVERY, CHANGED));
    times.line.push(timeRun(approve(oneLine, scratch), 1, 1));
  }
  const median = (all: number[]) => all.sort((a, b) => a - b)[Math.floor(all.length / 2)] ?? Number.NaN;

  yield '## Reports';
  yield `The whole of \`eval run\`, with its scan and its search for duplicates; warm cache, median of ${runs}.`;
  yield targetTable([
    { name: '10,000 text files, 100 MB', measured: median(times.first), unit: ' s', required: 10, goal: 5 },
    {
      name: `Again, reading the ${CHANGED} that changed`,
      measured: median(times.repeat),
      unit: ' s',
      required: 10,
      goal: 1,
    },
    { name: 'A note that is one line of 1 MB', measured: median(times.line), unit: ' s', required: 10, goal: 1 },
  ]);
}
