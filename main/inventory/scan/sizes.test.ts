import { execFileSync } from 'node:child_process';
import { linkSync, lstatSync, mkdirSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { du, testEngine } from '../../api/testing/engine.ts';
import { temporaryFolder, writeDeep, writeTree } from '../../platform/testing/folders.ts';
import { mountBind, mountImage, mountProc, mountTmpfs } from '../../platform/testing/mounts.ts';

const MIB = 2 ** 20;
const mebibyte = Buffer.alloc(MIB, 1);
const blocksOf = (...paths) => paths.reduce((sum, path) => sum + lstatSync(path).blocks * 512, 0);

function linkedTwice() {
  const root = writeTree(temporaryFolder(), { 'a/file': mebibyte, 'b/': null });
  linkSync(`${root}/a/file`, `${root}/b/file`);
  return root;
}

test('/usr/share comes to what du says', async () => {
  const { totals, coverage } = await testEngine().scan('/usr/share');
  expect(totals.allocatedBytes).toBe(du('/usr/share'));
  expect(coverage.complete).toBe(true);
});

test('a file linked into two folders counts in each, once in all, and neither frees it', async () => {
  const root = linkedTwice();
  const { scan, ls } = testEngine();
  const { totals } = await scan(root);
  expect(totals).toMatchObject({ files: 2, directories: 3, logicalBytes: MIB, allocatedBytes: du(root) });
  expect(totals.reclaimableBytes).toBe(du(root));
  for (const { path, ...folder } of Object.values(await ls(root))) {
    expect(folder).toMatchObject({ logicalBytes: MIB, allocatedBytes: du(path), reclaimableBytes: blocksOf(path) });
  }
});

test('a file linked into two roots counts once in their total', async () => {
  const root = linkedTwice();
  const { totals } = await testEngine().scan(`${root}/a`, `${root}/b`);
  expect(totals).toMatchObject({ logicalBytes: MIB, allocatedBytes: du(`${root}/a`, `${root}/b`) });
});

test('a file with a link outside the root is shared, and frees nothing', async () => {
  const root = `${linkedTwice()}/a`;
  const { scan, ls } = testEngine();
  expect((await scan(root)).totals.reclaimableBytes).toBe(blocksOf(root));
  expect((await ls(root)).file).toMatchObject({ shared: true, linkCount: 2, reclaimableBytes: 0, allocatedBytes: MIB });
});

test('a sparse image is long and takes one block', async () => {
  const root = writeTree(temporaryFolder(), { image: 'x' });
  truncateSync(`${root}/image`, 64 * 2 ** 30);
  const { scan, ls, call } = testEngine();
  await scan(root);
  const allocatedBytes = blocksOf(`${root}/image`);
  expect((await ls(root)).image).toMatchObject({ logicalBytes: 64 * 2 ** 30, allocatedBytes });
  expect((await call('folder.map', { path: root })).children).toMatchObject([{ name: 'image', bytes: allocatedBytes }]);
});

test.for([
  ['outer first', ['', '/sub', '/sub/../sub/', '-link']],
  ['inner first', ['-link', '/sub/../sub/', '/sub', '']],
])('nested and aliased roots count each file once: %s', async ([, endings]) => {
  const root = `${writeTree(temporaryFolder(), { 'r/top': 'x', 'r/sub/inner': mebibyte })}/r`;
  symlinkSync(`${root}/sub`, `${root}-link`);
  const { scan, call } = testEngine();
  for (const ending of endings) await scan(root + ending);
  const { totals, listedDirectories } = await scan();
  expect(totals).toMatchObject({ files: 2, directories: 2, allocatedBytes: du(root) });
  expect(listedDirectories).toBe(2);
  expect((await call('roots.list', {})).roots).toMatchObject([
    { path: root, inside: null },
    { path: `${root}/sub`, inside: root },
  ]);
});

test('a bind mount of what the root already holds is skipped, and one of what it does not is entered', async () => {
  const base = writeTree(temporaryFolder(), { 'r/data/users/file': mebibyte, 'elsewhere/other': 'x' });
  mountBind(`${base}/r/data/users`, `${base}/r/users`);
  mountBind(`${base}/elsewhere`, `${base}/r/lent`);
  const { totals, coverage } = await testEngine().scan(`${base}/r`);
  expect(totals).toMatchObject({ files: 2, logicalBytes: MIB + 1 });
  expect(coverage).toMatchObject({ complete: true, skipped: [{ reason: 'already-counted', path: `${base}/r/users` }] });
});

test.for([[['r', 'alias']], [['alias', 'r']]])(
  'a root that is a bind mount of part of another counts once: %s',
  async ([names]) => {
    const base = writeTree(temporaryFolder(), { 'r/data/file': mebibyte });
    mountBind(`${base}/r/data`, `${base}/alias`);
    const { scan } = testEngine();
    for (const name of names) await scan(`${base}/${name}`);
    expect((await scan()).totals).toMatchObject({ files: 1, allocatedBytes: du(`${base}/r`) });
  },
);

test('other filesystems are listed as left out, and proc by its type', async () => {
  const root = writeTree(temporaryFolder(), { file: 'x' });
  writeFileSync(`${mountTmpfs(`${root}/memory`).path}/big`, mebibyte);
  mountProc(`${root}/proc`);
  const { scan, ls } = testEngine();
  const { totals, coverage } = await scan(root);
  expect(totals.allocatedBytes).toBe(du(root));
  expect(coverage.skipped).toHaveLength(2);
  expect(await ls(root)).toMatchObject({
    memory: { skipped: 'other-filesystem', allocatedBytes: null, browsable: false },
    proc: { skipped: 'virtual-filesystem' },
  });
});

test('a btrfs subvolume and its snapshot are listed as skipped, and can be roots themselves', async () => {
  const { path } = mountImage('btrfs', `${temporaryFolder()}/disk`);
  execFileSync('btrfs', ['subvolume', 'create', `${path}/live`]);
  writeTree(path, { 'live/folder/file': mebibyte });
  execFileSync('btrfs', ['subvolume', 'snapshot', `${path}/live`, `${path}/snapshot`]);
  const { scan } = testEngine();
  expect((await scan(path)).coverage.skipped).toEqual([
    { reason: 'subvolume', path: `${path}/live` },
    { reason: 'subvolume', path: `${path}/snapshot` },
  ]);
  expect((await scan(`${path}/live`)).totals).toMatchObject({ files: 1, logicalBytes: MIB });
});

test('the scan of a whole volume says how far it is from the space in use, and why', async () => {
  const { path } = mountImage('xfs', `${temporaryFolder()}/disk`);
  writeTree(path, { file: mebibyte });
  const [account] = (await testEngine().scan(path)).coverage.volumes;
  const used = Number(execFileSync('df', ['-B1', '--output=used', path], { encoding: 'utf8' }).split('\n')[1]);
  expect(account).toEqual({
    root: path,
    usedBytes: used,
    scannedBytes: du(path),
    gapBytes: used - du(path),
    causes: ['filesystem'],
  });
});

test('names that are not UTF-8, or look alike, are separate entries', async () => {
  const names = [
    'n\udce0',
    'n\udce1',
    'n\ufffd',
    'caf\u00e9',
    'cafe\u0301',
    "it's",
    'a"b',
    'a\nb',
    '\x1b[2J',
    '-rf',
    '100%41',
  ];
  const root = writeTree(
    temporaryFolder(),
    Object.fromEntries(names.map((name, at) => [`${name}/${name}`, 'x'.repeat(at)])),
  );
  const { scan, ls } = testEngine();
  await scan(root);
  expect(Object.keys(await ls(root)).sort()).toEqual(names.toSorted());
  for (const [at, name] of names.entries()) expect((await ls(`${root}/${name}`))[name].logicalBytes).toBe(at);
});

test('1,500 levels, far past the longest path, are counted and can be browsed', async () => {
  const root = temporaryFolder();
  const deepest = writeDeep(root, 'level', 1500, { file: 'deep' });
  // Siblings on the way make the walker come back to levels whose handles it has closed.
  for (let depth = 0; depth < 40; depth++) {
    for (const name of ['a', 'z']) mkdirSync(`${root}/${'level/'.repeat(depth)}${name}`);
  }
  const { scan, ls } = testEngine();
  expect((await scan(root)).totals).toMatchObject({ files: 1, directories: 1581, allocatedBytes: du(root) });
  expect((await ls(deepest)).file.logicalBytes).toBe(4);
});

test('a folder that spans many chunks and batches is whole, in order, and paged', async () => {
  const { path } = mountTmpfs(`${temporaryFolder()}/wide`, '64m');
  for (let index = 0; index < 30_000; index++) writeFileSync(`${path}/file${index}`, '');
  const { scan, call } = testEngine();
  expect((await scan(path)).totals.files).toBe(30_000);
  const page = await call('folder.list', { path, sort: 'name', after: 20_000, limit: 2 });
  expect(page).toMatchObject({ total: 30_000, next: 20_002, entries: [{ name: 'file20000' }, { name: 'file20001' }] });
});

test('links and special files are listed, and never followed or opened', async () => {
  const root = temporaryFolder();
  symlinkSync('..', `${root}/up`);
  symlinkSync('self', `${root}/self`);
  execFileSync('mkfifo', [`${root}/pipe`]);
  const { scan, ls } = testEngine();
  expect((await scan(root)).totals).toMatchObject({ files: 3, directories: 1, logicalBytes: 0 });
  expect(await ls(root)).toMatchObject({
    up: { type: 'symlink', linkTarget: '..', browsable: false },
    self: { type: 'symlink', linkTarget: 'self' },
    pipe: { type: 'special' },
  });
});

test('a scan changes no content and no time, not even of access', async () => {
  const root = writeTree(temporaryFolder(), { 'a/b/file': 'content', 'app.asar': 'damaged', 'empty/': null });
  const paths = ['', '/a', '/a/b', '/a/b/file', '/app.asar', '/empty'].map((name) => root + name);
  // An access time older than the modification is one that any read would move.
  execFileSync('touch', ['-a', '-d', '2001-01-01', ...paths]);
  const metadata = () => execFileSync('stat', ['-c', '%n %i %s %f %h %x %y %z', ...paths], { encoding: 'utf8' });
  const before = metadata();
  const { scan, call } = testEngine();
  await scan(root);
  await scan(root);
  await call('folder.map', { path: root });
  expect(metadata()).toBe(before);
  expect(execFileSync('cat', [`${root}/a/b/file`, `${root}/app.asar`], { encoding: 'utf8' })).toBe('contentdamaged');
});
