import { join } from 'node:path';
import { expect, test } from 'vitest';
import { keepRunning, setVariable, standIn } from '../evidence/testing/projects.ts';
import { readProc } from './linux/processes.ts';
import { askLsof } from './macos/processes.ts';
import { temporaryFolder, writeTree } from './testing/folders.ts';
import { holdersOf } from './windows/restart-manager.ts';

const { signal } = new AbortController();

test.each([
  ['proc', readProc],
  ['the real lsof', askLsof],
])('%s gives a process’s program, working folder and open files, whatever their names', async (_, read) => {
  const names = ['café\n"a" \\n\t', 'n\udce0', 'bell\x07'];
  const folder = writeTree(join(temporaryFolder(), 'a folder'), Object.fromEntries(names.map((name) => [name, ''])));
  const { pid } = await keepRunning('sh', ['-c', 'set -- *; exec cat 3< "$1" 4< "$2" 5< "$3"'], { cwd: folder });
  const { value } = await read(signal);
  const running = value.processes.find((other) => other.pid === pid);
  expect(running).toMatchObject({ name: 'cat', parent: process.pid });
  expect(running.uses).toEqual(
    expect.arrayContaining([
      { how: 'working-folder', path: folder },
      { how: 'running', path: expect.stringMatching(/\/cat$/) },
      ...names.map((name) => ({ how: 'open', path: join(folder, name) })),
    ]),
  );
});

test('lsof that complains or says nothing has failed, and a missing pgrep costs only the hidden names', async () => {
  standIn('lsof', 'echo "lsof: no luck" >&2; exit 1');
  expect(await askLsof(signal)).toEqual({
    status: 'unavailable',
    reason: 'failed',
    tool: 'lsof',
    detail: 'lsof: no luck',
  });
  standIn('lsof', 'exit 1');
  expect(await askLsof(signal)).toMatchObject({ reason: 'failed' });
  setVariable('PATH', standIn('lsof', 'printf "p7\\0R1\\0cvi\\0\\nf3\\0n/System/Volumes/Data/Users/a\\0\\n"; exit 1'));
  expect((await askLsof(signal)).value.processes).toEqual([
    { pid: 7, parent: 1, name: 'vi', uses: [{ how: 'open', path: '/Users/a' }] },
  ]);
});

test('the Restart Manager is asked about many items at once, and a holder is traced to its item', async () => {
  let sessions = 0;
  const ask = (files) => {
    sessions++;
    return { status: 'observed', value: files.includes('file 77') ? [{ pid: 7, name: 'Editor' }] : [] };
  };
  const answers = await holdersOf(
    Array.from({ length: 1000 }, (_, index) => [`file ${index}`]),
    signal,
    ask,
  );
  expect(answers.flatMap(({ value }, index) => (value.length > 0 ? [index] : []))).toEqual([77]);
  expect(sessions).toBeLessThan(25);
});
