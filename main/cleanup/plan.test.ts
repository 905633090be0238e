import { linkSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { age, NPM_PROJECT, under } from '../evidence/testing/projects.ts';
import { writeTree } from '../platform/testing/folders.ts';
import { mountTmpfs } from '../platform/testing/mounts.ts';
import { mover } from './disk.ts';
import * as evidence from './evidence.ts';
import * as surveys from './survey.ts';
import { cleanupEngine, cleanupFixture, cleanupFolders, snapshot } from './testing/fixture.ts';

afterEach(() => void vi.useRealTimers());

const codes = ({ reasons }) => reasons.map(({ code }) => code);

test('a plan gives each item its class, reasons, size and way back, and moves nothing', async () => {
  const { plan, root, scan, inTrash } = await cleanupFixture({
    ...under('app', NPM_PROJECT),
    video: Buffer.alloc(40_960, 1),
  });
  await scan(age(root));
  const before = snapshot(root);
  const { items, digest, refused } = await plan('app/node_modules', 'video');
  expect(items).toMatchObject([
    { policy: 'safe', reasons: [], isFolder: true, recoverability: 'download', outcome: 'planned' },
    { policy: 'ask', reasons: [{ code: 'picked' }], reclaimableBytes: 40_960 },
  ]);
  expect([digest.length, refused, snapshot(root), inTrash()]).toEqual([64, [], before, []]);
});

test('a plan sees the disk as it is now, not as it was scanned', async () => {
  const { plan, root, scan } = await cleanupFixture({
    ...under('app', { ...NPM_PROJECT, 'src/main.js': '' }),
    'a/deep/x': 'x',
    'b/c/x': 'x',
  });
  await scan(age(root));
  writeTree(root, {
    'app/src/main.js': 'edited',
    'a/deep/.stowage-keep': '',
    'b/.stowage-keep': '',
    'new/er/file': Buffer.alloc(8192, 1),
  });
  const { items, refused } = await plan('app/node_modules', 'a', 'b/c/x', 'new/er/file');
  expect(items.map(codes)).toEqual([['recently-active'], ['picked']]);
  expect(items[1].reclaimableBytes).toBe(8192);
  expect(refused.map(codes)).toEqual([['keep-marker'], ['keep-marker']]);
});

test('a root that was approved and never scanned can be planned in', async () => {
  const { call, root, move } = cleanupEngine(cleanupFolders({ 'a/b/file': 'x' }));
  await call('roots.add', { path: root });
  await move('a/b');
});

test('what is protected, outside the roots, missing or mounted on is refused with the reason', async () => {
  const { plan, root, base, at } = await cleanupFixture({ 'backup/.ssh/id': 'key', 'drives/note': 'x', fine: 'x' });
  writeTree(base, { 'outside/file': 'x' });
  symlinkSync(`${base}/outside`, at('way-out'));
  mountTmpfs(at('drives/usb'));
  const { items, refused } = await plan(
    root,
    'backup',
    'backup/.ssh/id',
    `${root}/way-out/file`,
    `${root}/../outside`,
    'gone',
    'drives',
    'fine',
  );
  expect(items.map(({ path }) => path)).toEqual([at('fine')]);
  expect(refused.map((refusal) => [refusal.problem.code, codes(refusal)[0]])).toEqual([
    ['protected', 'root'],
    ['protected', 'credential-store'],
    ['protected', 'credential-store'],
    ['outside-roots', 'outside-roots'],
    ['outside-roots', 'outside-roots'],
    ['missing', undefined],
    ['holds-mount', 'mount-point'],
  ]);
});

test('the trash, what is in it and what holds it are refused', async () => {
  const { move, plan, scan, home, trash } = await cleanupFixture({ file: 'x' });
  const [{ trashPath }] = (await move('file')).items;
  await scan(home);
  const { refused } = await plan(trash, trashPath, `${home}/.local`);
  expect(refused.map(({ problem }) => problem.code)).toEqual(['in-trash', 'in-trash', 'holds-trash']);
});

test('an item inside another, or named twice, merges into one', async () => {
  const { plan, at, root } = await cleanupFixture({ 'a/b/c': 'x', ab: 'x' });
  const { items } = await plan('a/b/c', 'a', `${root}/a/b/../`, 'ab');
  expect(items).toMatchObject([
    { path: at('a'), picks: [at('a'), `${root}/a/b/../`, at('a/b/c')] },
    { path: at('ab') },
  ]);
});

test('a file with a name in each of two items counts only when both go', async () => {
  const { plan, at } = await cleanupFixture({ a: Buffer.alloc(40_960, 1) });
  linkSync(at('a'), at('b'));
  expect((await plan('a')).reclaimableBytes).toBe(0);
  expect((await plan('a', 'b')).reclaimableBytes).toBe(40_960);
});

test('a wrong, used or expired approval does nothing, and is recorded', async () => {
  const { plan, run, undo, root, call } = await cleanupFixture({ a: 'x', b: 'x' });
  const before = snapshot(root);
  const [first, second] = [await plan('a'), await plan('b')];
  const refusal = async (planned) => (await run(planned)).failure?.code;
  expect(await refusal({ ...first, digest: second.digest })).toBe('approval-wrong');
  expect(await refusal({ ...first, digest: '' })).toBe('approval-wrong');
  expect(await refusal(first)).toBeUndefined();
  await undo(first);
  expect(await refusal(first)).toBe('approval-used');
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 15 * 60_000 + 1 });
  expect(await refusal(second)).toBe('approval-expired');
  expect(await refusal(await call('cleanup.narrow', { planId: second.planId, numbers: [1] }))).toBe('approval-expired');
  expect(snapshot(root)).toBe(before);
  const { records } = await call('cleanup.audit', {});
  expect(records.filter(({ type }) => type === 'refusal')).toHaveLength(5);
});

test('a stored plan that was altered no longer matches its digest', async () => {
  const { plan, run, store, at } = await cleanupFixture({ a: 'x', b: 'x' });
  const planned = await plan('a');
  store.state.run("UPDATE frozen_item SET frozen = json_set(frozen, '$.path', ?)", at('b'));
  expect((await run(planned)).failure.code).toBe('approval-wrong');
});

test('a narrowed plan has its own digest, and moves only the ticked items', async () => {
  const { plan, run, call, at, inTrash } = await cleanupFixture({ a: 'x', b: 'x' });
  const whole = await plan('a', 'b');
  const narrowed = await call('cleanup.narrow', { planId: whole.planId, numbers: [2] });
  expect((await run({ ...narrowed, digest: whole.digest })).failure.code).toBe('approval-wrong');
  expect((await run(narrowed)).items).toMatchObject([{ path: at('b'), outcome: 'moved' }]);
  expect(inTrash()).toHaveLength(1);
});

test('the audit can be added to, and neither changed nor cut', async () => {
  const { move, call, store, at } = await cleanupFixture();
  mkdirSync(at('a'));
  writeFileSync(at('a/b'), 'x');
  await move('a');
  const { records } = await call('cleanup.audit', {});
  expect(records.map(({ type }) => type)).toEqual(['outcome', 'intent', 'approval', 'plan']);
  expect(() => store.state.run('DELETE FROM audit')).toThrow('append-only');
  expect(() => store.state.run('UPDATE audit SET at = 0')).toThrow('append-only');
});

test('a fingerprint does not depend on the order of a listing', async () => {
  const { plan, run } = await cleanupFixture({ 'a/x/1': '1', 'a/y/2': '22', 'a/z': '333' });
  const planned = await plan('a');
  const { entry, read } = mover();
  const backwards = vi.spyOn(mover(), 'read').mockImplementation((folder, visit) => {
    const entries = [];
    const more = read(folder, () => entries.unshift({ ...entry }));
    for (const seen of entries) visit(Object.assign(entry, seen));
    return more;
  });
  onTestFinished(() => backwards.mockRestore());
  expect((await run(planned)).outcomes).toEqual(['moved']);
});

test('a marker that appears between the evidence and the fingerprint is not missed', async () => {
  const { plan, at } = await cleanupFixture({ 'a/deep/file': 'x' });
  const { survey } = surveys;
  const late = vi.spyOn(surveys, 'survey').mockImplementation(async (...values) => {
    await refreshes.mock.results[0].value;
    writeFileSync(at('a/deep/.stowage-keep'), '');
    return survey(...values);
  });
  const refreshes = vi.spyOn(evidence, 'prepareAssessor');
  onTestFinished(() => [late, refreshes].forEach((spy) => void spy.mockRestore()));
  expect((await plan('a')).refused.map(codes)).toEqual([['keep-marker']]);
});
