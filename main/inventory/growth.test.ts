import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { du, testEngine } from '../api/testing/engine.ts';
import { beginScan, trimHistory } from '../catalog/history.ts';
import { Store } from '../catalog/store.ts';
import { temporaryFolder, writeTree } from '../platform/testing/folders.ts';

const MIB = 2 ** 20;
const filled = (mebibytes) => Buffer.alloc(mebibytes * MIB, 1);

async function scanned(tree) {
  const root = writeTree(temporaryFolder(), tree);
  const engine = testEngine();
  return { ...engine, root, first: await engine.scan(root) };
}

test('one scan has nothing to be compared with', async () => {
  const { call } = await scanned({ file: 'x' });
  expect(await call('growth.get', {})).toMatchObject({ since: null, deltaBytes: null, changes: [] });
});

test('growth names the folders that grew, shrank, appeared and went', async () => {
  const { root, scan, call, ls, first } = await scanned({
    'a/deep/log': filled(1),
    'b/file': filled(3),
    'c/gone/file': filled(1),
  });
  const went = du(`${root}/c/gone`);
  writeTree(root, { 'a/deep/log': filled(5), 'b/file': filled(1), 'c/new/inner/file': filled(3) });
  rmSync(`${root}/c/gone`, { recursive: true });
  await scan(root);
  const growth = await call('growth.get', {});
  expect(growth.deltaBytes).toBe(du(root) - first.totals.allocatedBytes);
  expect(growth.changes).toEqual([
    { path: `${root}/a/deep`, kind: 'grew', deltaBytes: 4 * MIB },
    { path: `${root}/c/new`, kind: 'appeared', deltaBytes: du(`${root}/c/new`) },
    { path: `${root}/b`, kind: 'shrank', deltaBytes: -2 * MIB },
    { path: `${root}/c/gone`, kind: 'went', deltaBytes: -went },
  ]);
  expect(growth.history.map(({ allocatedBytes }) => allocatedBytes)).toEqual([first.totals.allocatedBytes, du(root)]);
  expect((await ls(root)).a.deltaBytes).toBe(4 * MIB);
  expect((await ls(`${root}/a/deep`)).log.deltaBytes).toBe(4 * MIB);

  await scan(root);
  expect(await call('growth.get', {})).toMatchObject({ deltaBytes: 0, changes: [] });
  expect((await call('growth.get', { since: first.scanId })).changes).toEqual(growth.changes);
});

test('a scan that is part of another job does not move what growth is measured from', async () => {
  const { root, scan, job, call } = await scanned({ log: filled(1) });
  writeTree(root, { log: filled(2) });
  await scan(root);
  await job('duplicates.start', { scan: true });
  expect(await call('growth.get', {})).toMatchObject({ deltaBytes: MIB, history: { length: 3 } });
});

test('a copy made of hard links does not grow the folder that holds both', async () => {
  const { root, scan, call, first } = await scanned({ 'a/file': filled(2) });
  execFileSync('cp', ['-al', `${root}/a`, `${root}/b`]);
  await scan(root);
  expect((await call('growth.get', {})).deltaBytes).toBe(du(root) - first.totals.allocatedBytes);
});

test('what goes out of sight has not shrunk, and what comes into it has not grown', async () => {
  const { root, scan, call, ls } = await scanned({ 'a/hidden/file': filled(4), 'a/seen': filled(1) });
  for (const [enabled, size] of [
    [true, 2],
    [false, 3],
  ]) {
    await call('exclusions.set', { pattern: 'hidden/', enabled });
    writeTree(root, { 'a/seen': filled(size) });
    await scan(root);
    expect(await call('growth.get', {})).toMatchObject({
      deltaBytes: MIB,
      changes: [{ path: `${root}/a`, deltaBytes: MIB }],
    });
    expect((await ls(root)).a.deltaBytes).toBe(MIB);
  }
});

test('history is bounded, and keeps the last scan of each root', async () => {
  const { root, scan, call, stateFolder } = await scanned({ file: 'x' });
  writeTree(root, { other: filled(1) });
  const last = await scan(root);
  const store = new Store(stateFolder);
  const later = Array.from({ length: 101 }, (_, index) => beginScan(store.catalog, `other-${index}`));
  trimHistory(store.catalog, later.at(-1));
  expect(store.catalog.value('SELECT count(*) FROM change')).toBe(0);
  store.close();
  expect(await call('growth.get', {})).toMatchObject({ since: null, history: [{ scanId: last.scanId }] });
});
