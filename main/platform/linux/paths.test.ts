import { realpathSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { platform } from '../index.ts';
import { errorCode } from '../system-error.ts';
import { temporaryFolder, writeDeep, writeTree } from '../testing/folders.ts';
import { fsPath } from '../user-fs.ts';

test('any path resolves as realpath resolves it, or fails as that does', async () => {
  const folder = writeTree(temporaryFolder(), { 'a/b/file': '' });
  const links = {
    up: '..',
    down: 'a/b',
    whole: join(folder, 'a'),
    loop: 'loop',
    broken: 'nowhere',
    chain: 'down/../b',
  };
  for (const [name, target] of Object.entries(links)) {
    for (const place of ['', 'a', 'a/b']) symlinkSync(target, join(folder, place, name));
  }
  const attempt = (resolve) => {
    try {
      return resolve();
    } catch (error) {
      return errorCode(error);
    }
  };
  const names = fc.array(fc.constantFrom('a', 'b', 'file', '.', '..', '', ...Object.keys(links)), { maxLength: 5 });
  const agrees = fc.property(names, (names) => {
    const path = [folder, 'a', ...names].join('/');
    expect(attempt(() => platform.resolve(path, []))).toBe(attempt(() => realpathSync.native(path)));
  });
  await fc.assert(agrees, { seed: 1, numRuns: 2000 });
});

test('stray bytes survive in a name and in a link’s target', () => {
  const folder = writeTree(temporaryFolder(), { 'n\udce0/': null, 'n\ufffd/': null });
  symlinkSync(fsPath('n\udce0'), fsPath(join(folder, 'l\udce1')));
  expect(platform.resolve(join(folder, 'l\udce1'), [])).toBe(join(folder, 'n\udce0'));
});

test('a path far over 4,096 bytes resolves, and has a volume and a capacity', () => {
  const folder = temporaryFolder();
  const deepest = writeDeep(folder, 'd'.repeat(200), 60);
  expect(platform.resolve(`${deepest}/.`, [])).toBe(deepest);
  expect(platform.volumeOf(deepest, platform.mounts())).toEqual(platform.volumeOf(folder, platform.mounts()));
  expect(platform.capacity(deepest).totalBytes).toBe(platform.capacity(folder).totalBytes);
  expect(() => platform.resolve(join(folder, 'n'.repeat(5000)), [])).toThrow('ENAMETOOLONG');
});

test('an archive is a plain file, not a folder', () => {
  const folder = writeTree(temporaryFolder(), { 'app.asar': 'damaged' });
  expect(platform.resolve(join(folder, 'app.asar'), [])).toBe(join(folder, 'app.asar'));
});

test('a link into a mount to avoid is followed up to it, and a way back out is resolved again', () => {
  const folder = writeTree(temporaryFolder(), { 'real/': null });
  const avoid = [join(folder, 'dead')];
  symlinkSync('dead/inner', join(folder, 'into'));
  symlinkSync('real', join(folder, 'alias'));
  expect(platform.resolve(`${folder}/into/a`, avoid)).toBe(join(folder, 'dead/inner/a'));
  expect(platform.resolve(`${folder}/dead/../alias`, avoid)).toBe(join(folder, 'real'));
});

test('a private folder and the parents made for it are closed to others', () => {
  const folder = temporaryFolder();
  platform.makePrivateFolder(join(folder, 'a/b'));
  expect(['a', 'a/b'].map((name) => statSync(join(folder, name)).mode & 0o777)).toEqual([0o700, 0o700]);
});

test('the places that hold people’s own files are not system folders', () => {
  expect(platform.systemFolders()).toContain('/usr');
  for (const path of ['/home', '/opt', '/tmp', '/var']) expect(platform.systemFolders()).not.toContain(path);
});
