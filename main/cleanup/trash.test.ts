import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import { dirname } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { temporaryFolder, writeTree } from '../platform/testing/folders.ts';
import { mountBind, mountHangable, mountImage, mountTmpfs } from '../platform/testing/mounts.ts';
import { holdingFolders, trashFolders } from '../platform/trash-folders.ts';
import { cleanupFixture, snapshot } from './testing/fixture.ts';

async function withDrive(tree = { file: 'x' }) {
  const fixture = await cleanupFixture();
  const { path: drive } = mountTmpfs(`${fixture.base}/drive`);
  await fixture.scan(writeTree(drive, tree));
  return { ...fixture, drive };
}

const binOf = ({ items }) => dirname(dirname(items[0].trashPath));

test('trash-list sees our items, and trash-restore restores them', async () => {
  const name = 'größe 100%41 "x".txt';
  const { move, settle, items, at, root, base, trash, scan } = await cleanupFixture({
    [name]: 'x',
    'folder/file': 'x',
  });
  const drive = mountImage('ext4', `${base}/drive`).path;
  await scan(writeTree(drive, { 'sub/far': 'x' }));
  const before = [snapshot(root), snapshot(`${drive}/sub`)];
  const paths = [at(name), at('folder'), `${drive}/sub/far`];
  const { planId } = await move(...paths);
  const run = (program, args, input = '') =>
    execFileSync(program, args, { input, encoding: 'utf8', env: { ...process.env, LC_ALL: 'C.UTF-8' } });
  const listed = run('trash-list', [])
    .split('\n')
    .filter((line) => line.includes(base));
  expect(listed.map((line) => line.replace(/^\d{4}-\d\d-\d\d \d\d:\d\d:\d\d /, '')).sort()).toEqual(paths.toSorted());
  expect(fs.statSync(trash).mode & 0o777).toBe(0o700);

  for (const path of paths) run('trash-restore', [path], '0\n');
  expect([snapshot(root), snapshot(`${drive}/sub`)]).toEqual(before);
  await settle();
  expect((await items(planId)).map(({ outcome }) => outcome)).toEqual(Array(3).fill('restored-elsewhere'));
});

test('an item on another volume goes to that volume’s trash, and to the shared one only if that is sticky', async () => {
  const { move, drive, inTrash } = await withDrive({ a: 'x', b: 'x', '.Trash': null });
  expect(binOf(await move(`${drive}/a`))).toBe(`${drive}/.Trash-0`);
  fs.chmodSync(`${drive}/.Trash`, 0o1777);
  expect(binOf(await move(`${drive}/b`))).toBe(`${drive}/.Trash/0`);
  expect(inTrash()).toEqual([]);
});

test.each(
  Object.entries({
    'a file': (bin) => fs.writeFileSync(bin, ''),
    'a link': (bin) => fs.symlinkSync(writeTree(`${dirname(bin)}/elsewhere`, { files: null, info: null }), bin),
    'someone else’s': (bin) => fs.chownSync(writeTree(bin, { files: null }), 1234, 1234),
  }),
)('an item stays if its volume’s trash is %s', async (_, spoil) => {
  const { plan, run, drive, inTrash } = await withDrive();
  spoil(`${drive}/.Trash-0`);
  const before = snapshot(drive);
  expect((await run(await plan(`${drive}/file`))).outcomes).toEqual(['skipped no-trash']);
  expect([snapshot(drive), inTrash()]).toEqual([before, []]);
});

test('an item in a bind mount goes to a trash inside that mount', async () => {
  const { move, undo, scan, base } = await cleanupFixture();
  const { path } = mountBind(writeTree(`${base}/source`, { file: 'x' }), `${base}/bound`);
  await scan(path);
  const moved = await move(`${path}/file`);
  expect(binOf(moved)).toBe(`${path}/.Trash-0`);
  expect((await undo(moved)).outcomes).toEqual(['restored']);
});

test('where no safe rename exists, out of a subvolume or on FUSE, the item stays and is never copied', async () => {
  const { plan, run, scan, base } = await cleanupFixture();
  const { path: drive } = mountImage('btrfs', `${base}/drive`);
  execFileSync('btrfs', ['subvolume', 'create', `${drive}/sub`]);
  const { path: fuse } = await mountHangable(writeTree(temporaryFolder(), { file: 'x' }), `${base}/fuse`);
  await scan(writeTree(`${drive}/sub`, { file: 'x' }), fuse);
  const { items } = await run(await plan(`${drive}/sub/file`, `${fuse}/file`));
  expect(items.map(({ problem }) => problem)).toEqual(
    ['EXDEV', 'EINVAL'].map((detail) => ({ code: 'no-rename', detail })),
  );
  for (const top of [drive, fuse])
    expect(fs.readdirSync(`${top}/.Trash-0`, { recursive: true }).sort()).toEqual(['files', 'info']);
  expect(items.map(({ path }) => fs.readFileSync(path, 'utf8'))).toEqual(['x', 'x']);
});

test('the holding folders of macOS and Windows work on Linux too', async () => {
  const own = { ...trashFolders };
  Object.assign(trashFolders, holdingFolders);
  onTestFinished(() => void Object.assign(trashFolders, own));
  const { move, undo, purge, drive, home, root, at } = await withDrive();
  const before = snapshot(writeTree(root, { 'folder/file': 'x' }));
  const moved = await move('folder', `${drive}/file`);
  expect(moved.items.map((item) => binOf({ items: [item] }))).toEqual([
    `${home}/.stowage-trash`,
    `${drive}/.stowage-trash-0`,
  ]);
  await undo(moved);
  expect(snapshot(root)).toBe(before);
  expect((await purge(await move(at('folder')))).state).toBe('completed');
  expect(fs.readdirSync(`${home}/.stowage-trash`, { recursive: true }).sort()).toEqual(['files', 'info']);
});
