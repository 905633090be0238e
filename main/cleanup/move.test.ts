import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import { dirname } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { du } from '../api/testing/engine.ts';
import { Assessor } from '../evidence/assess.ts';
import { age, keepRunning, NPM_PROJECT } from '../evidence/testing/projects.ts';
import { writeDeep, writeTree } from '../platform/testing/folders.ts';
import { mountTmpfs } from '../platform/testing/mounts.ts';
import { fsPath } from '../platform/user-fs.ts';
import { mover } from './disk.ts';
import { runPlan } from './move.ts';
import { cleanupFixture, snapshot } from './testing/fixture.ts';

/** Does something after the next rename, as another program might between two items. */
function afterFirstRename(interfere) {
  const { rename } = mover();
  const spy = vi.spyOn(mover(), 'rename').mockImplementationOnce((from, to) => {
    rename(from, to);
    interfere();
  });
  onTestFinished(() => spy.mockRestore());
}

test('a move is a rename into the trash, and the catalog follows it there and back without a rescan', async () => {
  const { move, undo, purge, scan, base, root, home, at, call } = await cleanupFixture({
    'a/b/c': Buffer.alloc(50_000, 1),
    keep: 'x',
  });
  await scan(home);
  const totals = () =>
    Promise.all([root, home].map(async (path) => (await call('folder.list', { path })).folder.allocatedBytes));
  const before = snapshot(at('a'));
  const moved = await move('a');
  expect([snapshot(at('a')), snapshot(moved.items[0].trashPath)]).toEqual([null, before]);
  expect(moved.items[0].trashPath.startsWith(base)).toBe(true);
  expect(await totals()).toEqual([du(root), du(home)]);
  await undo(moved);
  expect(await totals()).toEqual([du(root), du(home)]);
  await purge(await move('a'));
  expect(await totals()).toEqual([du(root), du(home)]);
});

test('any name reaches the trash and comes back, and only the one that was chosen', async () => {
  const names = [
    'n\udce0',
    "it's",
    'a"b',
    'new\nline',
    '\x1b[31m',
    '-rf',
    '100%41',
    '=1+1',
    '<img src=x>',
    'caf\u00e9',
    'é'.repeat(127),
    'app.asar',
  ];
  const others = ['n\udce1', 'n\ufffd', 'cafe\u0301'];
  const { move, undo, root, inTrash } = await cleanupFixture(
    Object.fromEntries([...names, ...others].map((name) => [name, name])),
  );
  const before = snapshot(root);
  const moved = await move(...names);
  const left = fs.readdirSync(root, 'buffer');
  expect(left.sort(Buffer.compare)).toEqual(others.map(fsPath).sort(Buffer.compare));
  expect((await undo(moved)).state).toBe('completed');
  expect([snapshot(root), inTrash(), inTrash('info')]).toEqual([before, [], []]);
});

test('an item past any limit on a path, and one 1,500 levels deep, can be moved, put back and purged', async () => {
  const { move, undo, purge, at, inTrash } = await cleanupFixture({ long: null, deep: null });
  const file = `${writeDeep(at('long'), 'n'.repeat(200), 25, { file: 'x' })}/file`;
  writeDeep(at('deep'), 'dd', 1500, { file: 'x' });
  expect((await undo(await move(file, 'deep'))).outcomes).toEqual(['restored', 'restored']);
  expect((await purge(await move(file, 'deep'))).outcomes).toEqual(['purged', 'purged']);
  expect(inTrash()).toEqual([]);
});

test('an item that changed after the review is skipped with the reason, and the rest go on', async () => {
  const tree = {
    'grew/a/b/c': 'x',
    'edited/file': 'x',
    'opened/file': 'x',
    'parent/item': 'x',
    replaced: 'x',
    'marked/item': 'x',
    fine: 'x',
  };
  const { plan, run, at, root, inTrash } = await cleanupFixture(tree);
  fs.utimesSync(at('edited/file'), 1000, 1000);
  const planned = await plan('grew', 'edited', 'opened', 'parent/item', 'replaced', 'marked/item', 'fine');
  writeTree(root, { 'grew/a/b/new': '', 'edited/file': 'y', 'marked/.stowage-keep': '' });
  fs.utimesSync(at('edited/file'), 1000, 1000);
  await keepRunning('sh', ['-c', 'exec cat 3<"$0"', at('opened/file')]);
  fs.renameSync(at('parent'), at('elsewhere'));
  fs.symlinkSync('elsewhere', at('parent'));
  fs.rmSync(at('replaced'));
  fs.writeFileSync(at('replaced'), 'x');

  const { outcomes, items, state } = await run(planned);
  const [changed, newReason] = ['skipped changed', 'skipped new-reason'];
  expect(outcomes).toEqual([changed, changed, newReason, changed, changed, newReason, 'moved']);
  expect([items[2], items[5]].map(({ problem }) => problem.reasons[0].code)).toEqual(['in-use', 'keep-marker']);
  expect([state, inTrash().length, inTrash('info').length]).toEqual(['partial', 1, 1]);
});

test('the last look catches a swap or a mount that comes after the intent', async () => {
  const { plan, run, at } = await cleanupFixture({ first: 'x', swapped: 'x', 'holder/inner': null });
  const planned = await plan('first', 'swapped', 'holder');
  afterFirstRename(() => {
    fs.renameSync(at('swapped'), at('aside'));
    fs.writeFileSync(at('swapped'), 'x');
    mountTmpfs(at('holder/inner'));
  });
  expect((await run(planned)).outcomes).toEqual(['moved', 'skipped changed', 'skipped holds-mount']);
});

test('our own move of one name of a file is no change to its other names, and a write is', async () => {
  const { plan, run, at } = await cleanupFixture({ a: 'x', c: null, d: null });
  for (const name of ['b', 'c/link', 'd/link']) fs.linkSync(at('a'), at(name));
  fs.utimesSync(at('a'), 1000, 1000);
  const [first, second, third] = [await plan('a', 'b'), await plan('c'), await plan('d')];
  expect((await run(first)).outcomes).toEqual(['moved', 'moved']);
  expect((await run(second)).outcomes).toEqual(['moved']);
  fs.writeFileSync(at('d/link'), 'y');
  fs.utimesSync(at('d/link'), 1000, 1000);
  expect((await run(third)).outcomes).toEqual(['skipped changed']);
});

test('a link is moved and purged as itself', async () => {
  const { move, purge, at } = await cleanupFixture({ 'packages/a/index.js': 'x', node_modules: null });
  for (const name of ['node_modules/a', 'link']) fs.symlinkSync(at('packages/a'), at(name));
  const before = snapshot(at('packages'));
  expect((await purge(await move('node_modules', 'link'))).outcomes).toEqual(['purged', 'purged']);
  expect([snapshot(at('packages')), fs.readdirSync(dirname(at('link')))]).toEqual([before, ['packages']]);
});

test('nothing moves if the intent cannot be written', async () => {
  const { plan, run, root, store, inTrash } = await cleanupFixture({ a: 'x' });
  const [planned, before] = [await plan('a'), snapshot(root)];
  store.state.run(
    "CREATE TRIGGER broken BEFORE INSERT ON audit WHEN new.type = 'intent' BEGIN SELECT raise(ABORT, 'no'); END",
  );
  expect(await run(planned)).toMatchObject({ state: 'failed', outcomes: ['cancelled'] });
  expect([snapshot(root), inTrash(), inTrash('info')]).toEqual([before, [], []]);
});

test('a cancel takes effect between items, and each has its true outcome', async () => {
  const { plan, work, items, root, inTrash, settle, ls } = await cleanupFixture({ a: 'x', b: 'x', c: 'x' });
  const { planId, digest } = await plan('a', 'b', 'c');
  const stop = new AbortController();
  afterFirstRename(() => stop.abort());
  expect(await runPlan({ planId, digest }, work({ signal: stop.signal }))).toMatchObject({ done: 1, left: 2 });
  expect((await items(planId)).map(({ outcome }) => outcome)).toEqual(['moved', 'cancelled', 'cancelled']);
  expect([fs.readdirSync(root), inTrash('info').length]).toEqual([['b', 'c'], 1]);
  await settle();
  expect(Object.keys(await ls(root)).sort()).toEqual(['b', 'c']);
});

test('only one executor runs at a time', async () => {
  const { plan, call, ended, store, at } = await cleanupFixture({ a: 'x' });
  const { planId, digest } = await plan('a');
  const lock = store.tryLock('cleanup');
  const attempts = vi.spyOn(Object.getPrototypeOf(store), 'tryLock');
  onTestFinished(() => attempts.mockRestore());
  const { operationId } = await call('cleanup.run', { planId, digest });
  await vi.waitUntil(() => attempts.mock.calls.filter(([name]) => name === 'cleanup').length > 3, 20_000);
  expect(fs.existsSync(at('a'))).toBe(true);
  lock.release();
  await ended(operationId);
  expect(fs.existsSync(at('a'))).toBe(false);
});

test('a FIFO is moved and purged without being opened', async () => {
  const { move, purge, at } = await cleanupFixture({ folder: null });
  execFileSync('mkfifo', [at('pipe'), at('folder/pipe')]);
  expect((await purge(await move('pipe', 'folder'))).state).toBe('completed');
});

test('work on its project after the review is a new reason', async () => {
  const { plan, run, scan, root, at } = await cleanupFixture({ ...NPM_PROJECT, 'src/deep/main.js': '' });
  await scan(age(root));
  const planned = await plan('node_modules');
  fs.writeFileSync(at('src/deep/main.js'), 'edited');
  expect((await run(planned)).items[0].problem).toMatchObject({
    code: 'new-reason',
    reasons: [{ code: 'recently-active' }],
  });
});

test.each([
  ['copy/deep/new', 'changed'],
  ['kept/deep/file', 'keeper-differs'],
])('a folder stays if %s is written during a long wait between its look and its move', async (written, code) => {
  const { plan, items, work, root } = await cleanupFixture({ 'copy/deep/file': 'same', 'kept/deep/file': 'same' });
  const planned = await plan(['copy', 'kept']);
  const slow = vi.spyOn(Assessor.prototype, 'assess').mockImplementationOnce(function (subjects) {
    writeTree(root, { [written]: 'other' });
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 60_000 });
    return this.assess(subjects);
  });
  onTestFinished(() => {
    slow.mockRestore();
    vi.useRealTimers();
  });
  await runPlan(planned, work());
  expect(await items(planned.planId)).toMatchObject([{ outcome: 'skipped', problem: { code } }]);
});
