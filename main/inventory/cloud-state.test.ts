import { mkdirSync, truncateSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { expect, test } from 'vitest';
import { du, testEngine } from '../api/testing/engine.ts';
import { CloudMark, RawEntry } from '../platform/lister.ts';
import { temporaryFolder, writeTree } from '../platform/testing/folders.ts';
import { mountRclone } from '../platform/testing/mounts.ts';
import { cloudState } from './cloud-state.ts';

/** A binary property list of one key, `NSURLFileSizeKey`. */
function icloudStub(size) {
  const number = Buffer.alloc(9, 0x13);
  number.writeBigUInt64BE(BigInt(size), 1);
  const objects = Buffer.concat([Buffer.from('bplist00\xd1\x01\x02\x5f\x10\x10NSURLFileSizeKey', 'latin1'), number]);
  const trailer = Buffer.alloc(32);
  trailer.set([1, 1], 6);
  trailer[15] = 3;
  trailer[31] = objects.length;
  return Buffer.concat([objects, Buffer.of(8, 11, 30), trailer]);
}

test('a cloud mount is scanned without opening a file, and takes no room on this disk', async () => {
  const remote = writeTree(temporaryFolder(), { 'docs/a.txt': 'hello', 'docs/.b.txt.icloud': icloudStub(9), film: '' });
  truncateSync(`${remote}/film`, 500e9);
  const mount = await mountRclone(remote, `${temporaryFolder()}/cloud`);
  const { scan, ls, call } = testEngine();
  const { totals, coverage } = await scan(mount.path);
  expect(totals).toMatchObject({ files: 3, allocatedBytes: 0, reclaimableBytes: 0, cloudBytes: 500e9 + 5 });
  expect(coverage.complete).toBe(true);
  await call('folder.map', { path: mount.path });
  expect((await ls(mount.path)).film).toMatchObject({
    cloudState: 'CLOUD_UNKNOWN',
    provider: 'rclone',
    hashStatus: 'DEFERRED',
    logicalBytes: 500e9,
    allocatedBytes: 0,
    reclaimableBytes: 0,
  });
  expect(mount.log()).toContain('ReadDirAll');
  expect(mount.opened()).toEqual([]);

  mount.unmount();
  expect((await ls(mount.path)).film.hashStatus).toBe('UNAVAILABLE');
});

test('a stub keeps the size that it stands for, and a bad one stops nothing', async () => {
  const root = writeTree(temporaryFolder(), {
    '.film.mov.icloud': icloudStub(500e9),
    '.broken.icloud': 'not a property list',
    'photo.jpg.nextcloud': ' ',
    'notes.nextcloud': 'an ordinary file',
    plain: 'x',
  });
  const { scan, ls } = testEngine();
  const { totals, coverage } = await scan(root);
  expect(totals).toMatchObject({ cloudBytes: 500e9, allocatedBytes: du(root) });
  expect(coverage.complete).toBe(true);
  const stub = { cloudState: 'CLOUD_ONLY', hashStatus: 'DEFERRED', reclaimableBytes: 0 };
  expect(await ls(root)).toMatchObject({
    '.film.mov.icloud': { ...stub, logicalBytes: 500e9 },
    '.broken.icloud': { ...stub, logicalBytes: null },
    'photo.jpg.nextcloud': { ...stub, logicalBytes: null },
    'notes.nextcloud': { cloudState: 'NOT_CLOUD' },
    plain: { cloudState: 'NOT_CLOUD', hashStatus: null },
  });
});

test('files in a Dropbox folder are downloaded, and a conflict copy is marked', async () => {
  const conflict = "a (laptop's conflicted copy 2026-01-02).txt";
  const root = writeTree(temporaryFolder(), { 'Box/a.txt': 'x', [`Box/${conflict}`]: 'y', [conflict]: 'z' });
  mkdirSync(`${homedir()}/.dropbox`);
  writeFileSync(`${homedir()}/.dropbox/info.json`, JSON.stringify({ personal: { path: `${root}/Box` } }));
  const { scan, ls } = testEngine();
  await scan(root);
  expect(await ls(`${root}/Box`)).toMatchObject({
    'a.txt': { cloudState: 'DOWNLOADED', provider: 'dropbox' },
    [conflict]: { cloudState: 'ERROR_OR_CONFLICT' },
  });
  expect((await ls(root))[conflict]).toMatchObject({ cloudState: 'NOT_CLOUD', provider: null });
});

test.for([
  [CloudMark.pinned, null, 'PINNED_LOCAL'],
  [CloudMark.synced, null, 'SYNCED_LOCAL'],
  [CloudMark.placeholder, null, 'CLOUD_ONLY'],
  [CloudMark.placeholder, 'EPLACEHOLDER', 'ERROR_OR_CONFLICT'],
  [CloudMark.none, 'EACCES', 'CLOUD_UNKNOWN'],
])('in a sync root, the mark %s with the error %s is %s', ([cloud, error, state]) => {
  const entry = Object.assign(new RawEntry(), { cloud });
  expect(cloudState(entry, 'name', error, { provider: 'onedrive', mounted: false })).toBe(state);
});
