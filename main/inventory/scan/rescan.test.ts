import { execFileSync, spawn } from 'node:child_process';
import * as fs from 'node:fs';
import { dirname } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { du, testEngine } from '../../api/testing/engine.ts';
import { Store } from '../../catalog/store.ts';
import { temporaryFolder, writeTree } from '../../platform/testing/folders.ts';
import { mountImage } from '../../platform/testing/mounts.ts';

const path = fc.array(fc.constantFrom('a', 'b', 'c'), { minLength: 1, maxLength: 4 }).map((names) => names.join('/'));
const edit = fc.record({
  kind: fc.constantFrom('write', 'write', 'link', 'link', 'move', 'remove', 'symlink', 'backdate'),
  at: path,
  pick: fc.nat(),
  size: fc.nat(20_000),
});

/** Edits that the tree's present shape does not allow, such as a folder over a file, are passed over. */
function apply(root, { kind, at, pick, size }) {
  const all = execFileSync('find', [root, '-mindepth', '1'], { encoding: 'utf8' }).split('\n').filter(Boolean).sort();
  const [existing, target] = [all[pick % all.length], `${root}/${at}`];
  try {
    if (!['remove', 'backdate'].includes(kind)) fs.mkdirSync(dirname(target), { recursive: true });
    if (kind === 'write') fs.writeFileSync(target, Buffer.alloc(size, 1));
    else if (kind === 'symlink') fs.symlinkSync('nowhere/at/all', target);
    else if (kind === 'link') fs.linkSync(existing, target);
    else if (kind === 'move') fs.renameSync(existing, target);
    else if (kind === 'remove') fs.rmSync(existing, { recursive: true });
    else fs.lutimesSync(existing, size, size);
  } catch {}
}

/** Everything that a person can see, less what only a second scan can know. */
async function everything({ ls }, folder) {
  const items = [];
  for (const item of Object.values(await ls(folder))) {
    const { deltaBytes, firstSeenAt, lastSeenAt, accessedAt, ...facts } = item;
    items.push(facts, ...(item.browsable ? await everything({ ls }, item.path) : []));
  }
  return items;
}

/** What removing a folder would free, worked out from the disk alone. */
function freedBy(folder) {
  const lines = execFileSync('find', [folder, '-printf', '%i %y %n %b\n'], { encoding: 'utf8' }).trim().split('\n');
  return [...Map.groupBy(lines, (line) => line)].reduce((sum, [line, found]) => {
    const [, type, links, blocks] = line.split(' ');
    return sum + (type === 'd' || found.length === Number(links) ? blocks * 512 : 0);
  }, 0);
}

test('after any edits, a rescan gives what a fresh scan does, and both agree with the disk', async () => {
  const rescanned = testEngine();
  const fresh = testEngine();
  const rounds = fc.array(fc.array(edit, { minLength: 4, maxLength: 12 }), { minLength: 3, maxLength: 3 });
  async function agrees(edits) {
    const root = temporaryFolder();
    for (const round of edits) {
      for (const one of round) apply(root, one);
      const [again, anew] = await Promise.all([rescanned.scan(root), fresh.scan(root)]);
      expect(again.totals).toEqual(anew.totals);
      const items = await everything(rescanned, root);
      expect(items).toEqual(await everything(fresh, root));
      for (const { path, allocatedBytes, reclaimableBytes } of items.filter(({ browsable }) => browsable)) {
        expect({ path, allocatedBytes, reclaimableBytes }).toEqual({
          path,
          allocatedBytes: du(path),
          reclaimableBytes: freedBy(path),
        });
      }
      await fresh.call('roots.remove', { path: root });
    }
  }
  await fc.assert(fc.asyncProperty(rounds, agrees), { seed: 7, numRuns: 8 });
  expect((await fresh.call('cache.status', {})).folders).toBe(0);
});

test('a rescan of an unchanged tree writes under 5% of the catalog', async () => {
  const { scan, stateFolder } = testEngine();
  await scan('/usr');
  const store = new Store(stateFolder);
  store.catalog.value('PRAGMA wal_checkpoint(TRUNCATE)');
  // While a reader holds the log open, every page written stays in it.
  const reader = store.catalog.each('SELECT id FROM folder');
  reader.next();
  await scan('/usr');
  const sizeOf = (name) => fs.statSync(`${stateFolder}/${name}`).size;
  const share = sizeOf('catalog.db-wal') / sizeOf('catalog.db');
  reader.return();
  store.close();
  expect(share).toBeLessThan(0.05);
});

test('a name keeps the scan that first saw it', async () => {
  const root = writeTree(temporaryFolder(), { old: 'x' });
  const { scan, ls } = testEngine();
  await scan(root);
  const before = (await ls(root)).old;
  writeTree(root, { old: 'longer', new: 'x' });
  await scan(root);
  const after = await ls(root);
  expect(after.old.firstSeenAt).toBe(before.firstSeenAt);
  expect(after.new.firstSeenAt > before.firstSeenAt).toBe(true);
  expect(after.old.lastSeenAt > before.lastSeenAt).toBe(true);
});

test('an unplugged drive is not taken for an empty one, and is the same volume when it comes back elsewhere', async () => {
  const base = temporaryFolder();
  const drive = mountImage('ext4', `${base}/first`);
  writeTree(drive.path, { 'photos/one': 'picture' });
  const { scan, ls, call } = testEngine();
  const { totals } = await scan(`${base}/first`);
  drive.unmount();

  const away = await scan(`${base}/first`);
  expect(away.totals).toEqual(totals);
  expect(away.coverage.errors).toEqual([{ kind: 'unavailable-volume', path: `${base}/first`, code: 'ENODEV' }]);
  expect((await ls(`${base}/first/photos`)).one.logicalBytes).toBe(7);
  expect((await call('roots.list', {})).roots).toMatchObject([{ available: false }]);

  drive.remount(`${base}/second`);
  expect((await call('roots.list', {})).roots).toMatchObject([{ path: `${base}/second`, available: true, totals }]);
  expect((await scan()).coverage.complete).toBe(true);
  expect(await call('growth.get', {})).toMatchObject({ deltaBytes: 0, changes: [] });
});

test('folders that are made, deleted and swapped for links during a scan never lead it out of the root', async () => {
  const base = writeTree(temporaryFolder(), { 'outside/secret/file': 'x' });
  const root = `${base}/root`;
  const churn = `const fs = require('fs'); console.log('ready');
    for (;;) for (let n = 0; n < 200; n++) {
      const path = '${root}/' + n, wasFolder = fs.lstatSync(path).isDirectory();
      fs.rmSync(path, { recursive: true });
      wasFolder ? fs.symlinkSync('${base}/outside', path) : fs.mkdirSync(path + '/inner', { recursive: true });
    }`;
  writeTree(root, Object.fromEntries(Array.from({ length: 200 }, (_, n) => [`${n}/inner/`, null])));
  const child = spawn(process.execPath, ['-e', churn]);
  const exited = new Promise((resolve) => child.on('exit', resolve));
  const engine = testEngine();
  try {
    await new Promise((resolve) => child.stdout.once('data', resolve));
    for (let round = 0; round < 5; round++) {
      const { coverage } = await engine.scan(root);
      expect(coverage.errors.filter(({ kind }) => kind !== 'path-race')).toEqual([]);
      expect((await everything(engine, root)).filter(({ name }) => name === 'secret')).toEqual([]);
    }
  } finally {
    child.kill('SIGKILL');
    await exited;
  }
  expect(await engine.scan(root)).toMatchObject({ totals: { allocatedBytes: du(root) }, coverage: { complete: true } });
});
