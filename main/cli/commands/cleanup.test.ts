import * as fs from 'node:fs';
import { expect, test } from 'vitest';
import { cleanupFolders, fill, snapshot } from '../../cleanup/testing/fixture.ts';
import { age, NPM_PROJECT, under } from '../../evidence/testing/projects.ts';
import { temporaryFolder, writeTree } from '../../platform/testing/folders.ts';
import { mountImage, mountTmpfs } from '../../platform/testing/mounts.ts';
import { testCli, UNPRIVILEGED } from '../testing/stowage.ts';

const MIB = 2 ** 20;

async function cleanupCli(tree, base = undefined) {
  const folders = cleanupFolders(tree, base);
  const cli = testCli({ stateFolder: folders.stateFolder, prefix: UNPRIVILEGED, cwd: folders.root });
  const { json } = cli;
  await json('scan', age(folders.root));
  const create = async (...args) => (await json('plan', 'create', ...args)).data;
  const approve = ({ planId, digest }) => json('plan', 'run', planId, '--approve', digest);
  const purge = async ({ planId }) =>
    json('plan', 'purge', planId, '--approve', (await json('plan', 'purge', planId)).data.digest);
  return { ...folders, ...cli, create, approve, purge };
}

const outcomes = ({ data }) => data.items.map(({ outcome }) => outcome);

test('plan, run, undo, purge and audit give the documented fields and exit codes', async () => {
  const { json, create, approve, purge, at, root } = await cleanupCli({
    video: Buffer.alloc(MIB, 1),
    '.ssh/id': 'key',
  });
  const before = snapshot(root);
  const created = await json('plan', 'create', 'video', '.ssh');
  expect(created).toMatchObject({
    code: 3,
    data: {
      items: [{ path: at('video'), policy: 'ask', reasons: [{ code: 'picked' }] }],
      refused: [{ path: at('.ssh') }],
    },
  });
  const plan = created.data;
  expect(await json('plan', 'create', '.ssh')).toMatchObject({ code: 4, status: 'refused', data: { items: [] } });
  expect(await approve({ ...plan, digest: 'wrong' })).toMatchObject({ code: 4, errors: [{ code: 'approval-wrong' }] });
  expect(await approve(plan)).toMatchObject({
    code: 0,
    data: { movedBytes: MIB, freedBytes: 0, items: [{ outcome: 'moved' }] },
  });
  expect(await json('plan', 'undo', plan.planId)).toMatchObject({
    code: 0,
    data: { items: [{ outcome: 'restored' }] },
  });
  expect(snapshot(root)).toBe(before);

  const again = await create('video');
  await approve(again);
  expect(await purge(again)).toMatchObject({ code: 0, data: { freedBytes: MIB, items: [{ outcome: 'purged' }] } });
  const audit = await json('audit');
  expect([outcomes(audit), audit.data.freedBytes, audit.data.records[0].outcome]).toEqual([
    ['purged', 'restored'],
    MIB,
    'purged',
  ]);
  const mistakes = [['create'], ['create', '--safe', 'video'], ['run', plan.planId], ['show', 'nonsense']];
  expect(await Promise.all(mistakes.map(async (args) => (await json('plan', ...args)).code))).toEqual([2, 2, 2, 1]);
});

test('a person reads each reason and the next command, with no name that a terminal would obey', async () => {
  const name = 'a\x1b[31m\nb';
  const { run } = await cleanupCli({ [name]: 'x' });
  const { stdout } = await run('plan', 'create', name);
  expect(stdout).toContain('a\\x1b[31m\\x0ab\n    No rule recognises it');
  const moved = await run(.../stowage (plan run .*)/.exec(stdout)[1].split(' '));
  const offered = await run(.../stowage (plan purge .*)/.exec(moved.stdout)[1].split(' '));
  const purged = await run(.../stowage (plan purge .*)/.exec(offered.stdout)[1].split(' '));
  expect(purged.stdout).toMatch(/Deleted 1 item, and freed .*\nFree space on /);
  expect(stdout + moved.stdout + offered.stdout + purged.stdout + (await run('audit')).stdout).not.toContain('\x1b');
});

test('--safe takes only safe findings, --copies-of only the other copies, and both lists follow', async () => {
  const projects = { ...under('idle', NPM_PROJECT), ...under('busy', NPM_PROJECT) };
  const { create, approve, json, at } = await cleanupCli({ ...projects, 'photos/a': 'picture', 'other/b': 'picture' });
  fs.writeFileSync(at('busy/main.js'), 'today');
  const safe = await create('--safe');
  expect(safe.items.map(({ path }) => path)).toEqual([at('idle/node_modules')]);
  const copies = await create('--copies-of', 'photos/a');
  expect(copies.items).toMatchObject([{ path: at('other/b'), keeper: at('photos/a') }]);
  for (const plan of [safe, copies]) expect((await approve(plan)).code).toBe(0);
  expect((await json('findings')).data.findings.map(({ path }) => path)).toEqual([at('busy/node_modules')]);
  expect((await json('plan', 'create', '--copies-of', 'photos/a')).errors).toMatchObject([{ code: 'no-copies' }]);
});

test('an item in a read-only folder fails alone, and read-only folders inside an item are purged', async () => {
  const { create, approve, purge, at, inTrash } = await cleanupCli({
    'locked/file': 'x',
    'cache/module/deep/file': 'x',
    'cache/module/other/file': 'x',
  });
  for (const name of ['locked', 'cache/module/deep', 'cache/module']) fs.chmodSync(at(name), 0o555);
  const plan = await create('locked/file', 'cache');
  const ran = await approve(plan);
  expect([ran.code, ran.status, outcomes(ran), ran.data.items[0].problem.code]).toEqual([
    3,
    'partial',
    ['failed', 'moved'],
    'denied',
  ]);
  expect((await purge(plan)).code).toBe(0);
  expect([inTrash(), inTrash('info'), fs.statSync(at('locked')).mode & 0o777]).toEqual([[], [], 0o555]);
});

test.each(['tmpfs', 'ext4'])(
  'a cleanup frees space on a %s volume with no free blocks, which also holds the state',
  async (type) => {
    const base = `${temporaryFolder()}/full`;
    if (type === 'tmpfs') mountTmpfs(base, '48m');
    else mountImage('ext4', base, 64);
    const small = Object.fromEntries(Array.from({ length: 300 }, (_, index) => [`small/${index}`, 'x']));
    const { create, approve, purge, root } = await cleanupCli({ ...small, 'big/file': Buffer.alloc(4 * MIB, 1) }, base);
    fill(base);
    const plan = await create('big', ...Object.keys(small));
    // The first reserve is gone by now, and another program takes what it gave back.
    fill(base);
    expect(await approve(plan)).toMatchObject({ status: 'ok', errors: [] });
    const { status, data } = await purge(plan);
    expect([status, fs.readdirSync(root, { recursive: true })]).toEqual(['ok', ['small']]);
    expect(data.volumes[0].freeBytesAfter - data.volumes[0].freeBytesBefore).toBeGreaterThan(MIB);
  },
);

test('on a full disk a plan too large to record says what it needs, and labels wait for room', async () => {
  const { path: base } = mountTmpfs(`${temporaryFolder()}/full`, '80m');
  const names = Array.from({ length: 4000 }, (_, index) => `small/${index}`);
  const { json, create, approve, inTrash } = await cleanupCli(
    Object.fromEntries(names.map((name) => [name, ''])),
    base,
  );
  fill(base);
  expect((await json('plan', 'create', ...names)).errors).toMatchObject([
    { code: 'no-room-for-audit', size: expect.stringMatching(/MB/) },
  ]);
  const plan = await create(...names.slice(0, 2000));
  expect(await approve(plan)).toMatchObject({ status: 'ok', errors: [] });
  expect([inTrash().length, inTrash('info').length]).toEqual([2000, 50]);
  fs.rmSync(`${base}/filler`);
  await json('plan', 'purge', plan.planId);
  expect(inTrash('info')).toHaveLength(2000);
});

test('another full volume is told how much room it needs, which is then enough', async () => {
  const { json, create, approve, base } = await cleanupCli({});
  const { path: drive } = mountImage('ext4', `${base}/drive`);
  await json('scan', writeTree(drive, { file: 'x', spare: Buffer.alloc(MIB, 1) }));
  fill(drive);
  const [{ problem }] = (await approve(await create(`${drive}/file`))).data.items;
  expect([problem.code, problem.path, fs.readFileSync(`${drive}/file`, 'utf8')]).toEqual(['no-room', drive, 'x']);
  fs.truncateSync(`${drive}/spare`, MIB - problem.bytes);
  expect(outcomes(await approve(await create(`${drive}/file`)))).toEqual(['moved']);
});

test('--item is never ignored: not beside a digest of more items, and not if the plan has no such item', async () => {
  const { json, create, approve, inTrash } = await cleanupCli({ a: 'x', b: 'x' });
  const plan = await create('a', 'b');
  await approve(plan);
  const purge = (...args) => json('plan', 'purge', plan.planId, ...args);
  const ofBoth = (await purge()).data.digest;
  expect(await purge('--item', '2', '--approve', ofBoth)).toMatchObject({ code: 4 });
  const undone = await json('plan', 'undo', plan.planId, '--item', '1', '--item', '9');
  expect([undone.errors[0].code, inTrash().length]).toEqual(['unknown-plan-item', 2]);
  const ofOne = (await purge('--item', '2')).data.digest;
  expect(outcomes(await purge('--item', '2', '--approve', ofOne))).toEqual(['moved', 'purged']);
});

test('a command that is typed inside an item does not take its own processes for users of it', async () => {
  const { stateFolder, at } = await cleanupCli({ 'old/file': 'x' });
  const { json } = testCli({ stateFolder, prefix: UNPRIVILEGED, cwd: at('old') });
  const { planId, digest, items } = (await json('plan', 'create', '.')).data;
  expect(items).toMatchObject([{ path: at('old'), reasons: [{ code: 'picked' }] }]);
  expect(outcomes(await json('plan', 'run', planId, '--approve', digest))).toEqual(['moved']);
});
