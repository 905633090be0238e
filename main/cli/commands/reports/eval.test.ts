import { spawnSync } from 'node:child_process';
import { chmodSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Store } from '../../../catalog/store.ts';
import { standIn } from '../../../evaluations/testing/reports.ts';
import { AWS_SECRET, filesHolding, TOKEN } from '../../../evaluations/testing/samples.ts';
import { temporaryFolder, writeTree } from '../../../platform/testing/folders.ts';
import { LAUNCHER, testCli, UNPRIVILEGED } from '../../testing/stowage.ts';

const NONE = `echo '{"contradictions":[]}'`;
const PATIENCE = { timeout: 60_000 };

async function approved(tree, options) {
  const root = writeTree(temporaryFolder(), tree);
  const cli = testCli(options);
  await cli.run('roots', 'add', root);
  return { ...cli, root };
}

/** The stand-in's parent is the worker, so its script can strike that at a known moment. */
async function withModel(script) {
  const cli = await approved({ 'MEMORY.md': '[a](gone.md)', 'a.md': 'Note' }, { env: { TMPDIR: temporaryFolder() } });
  const model = standIn(script);
  await cli.run('config', 'set', 'modelCommand', JSON.stringify(model.modelCommand));
  return { ...cli, model };
}

const firstTime = (script) => `if mkdir "$folder/once"; then ${script}; fi; ${NONE}`;

test('a planted secret is in no output and nowhere in the state folder, and excerpts only in details', async () => {
  const paragraph = `The walrus keeps ${TOKEN} and ${AWS_SECRET} here.`;
  const { run, json, root, stateFolder } = await approved({
    '.env': `AWS_SECRET_ACCESS_KEY=${AWS_SECRET}`,
    'MEMORY.md': `- [walrus ${TOKEN}](gone.md)\n- [b](${TOKEN}.md)`,
    'a.md': paragraph,
    'b.md': `---\ntype: user # ${TOKEN}\n---\n${paragraph}`,
  });
  const claim = { file: '1/a.md', lines: [1, 1], otherFile: '1/b.md', otherLines: [4, 4], reason: `walrus ${TOKEN}` };
  const model = standIn(`echo '${JSON.stringify({ contradictions: [claim] })}'`);
  // Through a file, since the command itself is kept in the state folder.
  writeFileSync(join(model.folder, 'script'), model.modelCommand[2]);
  await run('config', 'set', 'modelCommand', JSON.stringify(['sh', '-c', '. "$0/script"', model.folder]));
  // An open connection keeps the logs, which the last one to close would fold away.
  const store = new Store(stateFolder);
  onTestFinished(() => store.close());
  for (const database of [store.catalog, store.state, store.journal]) database.revision();

  const printed = async (...args) => Object.values(await run(...args)).join();
  const plain = [
    await printed('eval', 'run', '--contradictions', '--format', 'ndjson'),
    await printed('eval', 'list', '--format', 'json'),
    await printed('eval', 'show', 'r1'),
    await printed('activity', '--format', 'json'),
  ].join();
  const detailed = [
    await printed('eval', 'show', 'r1', '--details'),
    await printed('eval', 'show', 'r1', '--details', '--format', 'json'),
    await printed('eval', 'apply', 'r1', 'f1', '--yes'),
    model.prompt(),
  ].join();
  expect(plain).not.toContain('walrus');
  expect(detailed).toContain('The walrus keeps •••••••• and •••••••• here.');
  const pieces = [TOKEN, AWS_SECRET].flatMap((secret) => [secret.slice(4, 14), secret.slice(-10)]);
  for (const piece of pieces) expect(plain + detailed).not.toContain(piece);
  expect(filesHolding(stateFolder, ...pieces)).toEqual([]);
  expect(filesHolding(stateFolder, 'walrus').filter((path) => !path.includes('state.db'))).toEqual([]);

  const { data } = await json('eval', 'show', 'r1');
  expect([...new Set(data.findings.map(({ kind }) => kind))]).toEqual([
    'secret',
    'contradiction',
    'dead_link',
    'wrong_scope',
    'duplicate',
  ]);
  const path = join(root, '.env');
  expect(data.findings[0]).toEqual({
    id: 'f1',
    kind: 'secret',
    severity: 'high',
    root,
    path,
    lines: [1, 1],
    related: [],
  });
});

test('an edit is shown first, made only once confirmed, and refused when outdated', async () => {
  const { run, json, root, stateFolder } = await approved({ 'MEMORY.md': '[a](a.md)\n[b](b.md)\n' });
  const index = () => readFileSync(join(root, 'MEMORY.md'), 'utf8');
  await run('eval', 'run');
  expect(await run('eval', 'apply', 'r1', 'f1')).toMatchObject({
    code: 4,
    stdout: expect.stringContaining('\n-[a](a.md)\n'),
  });
  const command = `"${process.execPath}" "${LAUNCHER}" eval apply r1 f1 --state-dir "${stateFolder}"`;
  const typing = (input) => spawnSync('script', ['-qec', command, '/dev/null'], { input, timeout: 60_000 }).status;
  expect([typing('\n'), index()]).toEqual([4, '[a](a.md)\n[b](b.md)\n']);
  expect([typing('y\n'), index()]).toEqual([0, '[b](b.md)\n']);
  expect(await json('eval', 'apply', 'r1', 'f2', '--yes')).toMatchObject({
    code: 4,
    errors: [{ code: 'edit-outdated' }],
  });
});

test('what cannot be read makes a report partial, and is listed', async () => {
  const { json, root } = await approved({ 'shut/a': 'a', locked: 'b' }, { prefix: UNPRIVILEGED });
  for (const name of ['shut', 'locked']) chmodSync(join(root, name), 0);
  const { code, data } = await json('eval', 'run');
  expect([code, data.state]).toEqual([3, 'done']);
  const unreadable = data.skipped.filter(({ reason }) => reason === 'unreadable').map(({ path }) => path);
  expect(unreadable.sort()).toEqual([join(root, 'locked'), join(root, 'shut')]);
});

test('a killed worker’s run is claimed again, and the command still gives its result', async () => {
  const { json } = await withModel(firstTime('kill -KILL $PPID'));
  expect(await json('eval', 'run', '--contradictions')).toMatchObject({
    code: 0,
    data: { state: 'done', attempts: 2, findings: [{ kind: 'dead_link' }] },
  });
});

test('a run fails after three attempts, and runs are listed newest first', async () => {
  const { json } = await withModel('kill -KILL $PPID');
  expect(await json('eval', 'run', '--contradictions')).toMatchObject({ code: 1, errors: [{ code: 'job-died' }] });
  await json('eval', 'run');
  expect((await json('eval', 'list')).data.runs).toMatchObject([
    { id: 'r2', state: 'done', counts: { findings: 1 } },
    { id: 'r1', state: 'failed', attempts: 3, error: { code: 'job-died' } },
  ]);
});

test('a run that lost both its command and its worker is finished by the next command', async () => {
  const wait = 'until [ -e "$folder/go" ]; do sleep 0.05; done; kill -KILL $PPID';
  const { start, json, model } = await withModel(firstTime(wait));
  const command = start('eval', 'run', '--contradictions');
  await vi.waitUntil(model.prompt, PATIENCE);
  command.signal('SIGKILL');
  await command.ended;
  expect((await json('eval', 'list')).data.runs).toMatchObject([{ state: 'running', counts: null }]);
  writeFileSync(join(model.folder, 'go'), '');
  await expect
    .poll(async () => (await json('eval', 'show', 'r1')).data, PATIENCE)
    .toMatchObject({ state: 'done', attempts: 2 });
});

test('a worker that lets its lease expire is replaced', async () => {
  const { start, model, stateFolder } = await withModel(firstTime('kill -STOP $PPID; touch "$folder/stopped"'));
  const command = start('eval', 'run', '--contradictions', '--format', 'json');
  await vi.waitUntil(() => existsSync(join(model.folder, 'stopped')), PATIENCE);
  const store = new Store(stateFolder);
  store.state.run('UPDATE report SET expires = 0');
  store.close();
  expect(JSON.parse((await command.ended).stdout).data).toMatchObject({ state: 'done', attempts: 2 });
});

test('an interrupt cancels a run, which is not tried again', async () => {
  const { start, json, model } = await withModel('sleep 20');
  const command = start('eval', 'run', '--contradictions');
  await vi.waitUntil(model.prompt, PATIENCE);
  command.signal('SIGINT');
  expect((await command.ended).code).toBe(130);
  expect((await json('eval', 'list')).data.runs).toMatchObject([{ state: 'failed', attempts: 1 }]);
});
