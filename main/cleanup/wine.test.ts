import * as fs from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { entryPoint } from '../platform/entry-point.ts';
import { writeTree } from '../platform/testing/folders.ts';
import { runUnderWine, winePath } from '../platform/testing/wine.ts';
import { buildCrashChild } from './testing/crashes.ts';
import { cleanupFolders, snapshot } from './testing/fixture.ts';

function underWine(tree) {
  const folders = cleanupFolders(tree);
  const { base, home, stateFolder } = folders;
  // Drive Z: is the whole host, so the holding folder has to be the home's.
  const start = `process.env.LOCALAPPDATA = ${JSON.stringify(winePath(home))}; require(process.argv.splice(2, 1)[0]);`;
  const script = join(writeTree(base, { 'start.cjs': start }), 'start.cjs');
  const run = (program, ...args) => runUnderWine(script, [winePath(program), ...args]);
  function stowage(...args) {
    const { stdout, stderr } = run(
      entryPoint('cli'),
      ...args,
      '--format',
      'json',
      '--state-dir',
      winePath(stateFolder),
    );
    expect(stderr).toBe('');
    const { data, errors } = JSON.parse(stdout);
    expect(errors).toEqual([]);
    return { ...data, outcomes: data.items?.map(({ outcome, problem }) => [outcome, problem?.code].join(' ').trim()) };
  }
  stowage('scan', winePath(folders.root));
  const held = (part) => fs.readdirSync(join(home, '.stowage-trash', part));
  return { ...folders, run, stowage, held };
}

test('under Wine, items go to the holding folder, come back without overwriting, and are purged', () => {
  const deep = `${'d'.repeat(100)}/`.repeat(4);
  const { stowage, held, at, root } = underWine({
    [`größe/${deep}file`]: 'x',
    'größe/read-only': 'x',
    taken: 'x',
    back: 'x',
  });
  fs.chmodSync(at('größe/read-only'), 0o444);
  const before = snapshot(at('back'));
  const { planId, digest } = stowage('plan', 'create', ...['GRÖßE', 'taken', 'back'].map((name) => winePath(at(name))));
  expect(stowage('plan', 'run', planId, '--approve', digest).outcomes).toEqual(['moved', 'moved', 'moved']);
  expect([fs.readdirSync(root), held('files').length, held('info').length]).toEqual([[], 3, 3]);

  fs.writeFileSync(at('taken'), 'new');
  expect(stowage('plan', 'undo', planId, '--item', '2', '--item', '3').outcomes).toEqual([
    'moved',
    'failed name-taken',
    'restored',
  ]);
  expect([snapshot(at('back')), fs.readFileSync(at('taken'), 'utf8')]).toEqual([before, 'new']);

  const purged = stowage('plan', 'purge', planId, '--approve', stowage('plan', 'purge', planId).digest);
  expect([purged.outcomes, held('files'), held('info')]).toEqual([['purged', 'purged', 'restored'], [], []]);
}, 300_000);

test('under Wine, an edit is made and undone', async () => {
  const child = await buildCrashChild();
  const { run, stowage, held, at, stateFolder } = underWine({ note: 'original' });
  const before = snapshot(at('note'));
  const input = { path: winePath(at('note')), text: 'edited' };
  expect(run(child, JSON.stringify({ stateFolder: winePath(stateFolder), operation: 'edit', input })).stderr).toBe('');
  const { items, outcomes } = stowage('audit');
  expect([outcomes, fs.readFileSync(at('note'), 'utf8'), held('files').length]).toEqual([['edited'], 'edited', 1]);
  expect(stowage('plan', 'undo', items[0].planId).outcomes).toEqual(['restored']);
  expect([snapshot(at('note')), held('files')]).toEqual([before, []]);
}, 300_000);
