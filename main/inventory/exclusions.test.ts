import { homedir } from 'node:os';
import { basename } from 'node:path';
import { expect, test } from 'vitest';
import { du, testEngine } from '../api/testing/engine.ts';
import { temporaryFolder, writeTree } from '../platform/testing/folders.ts';
import { compilePatterns } from './patterns.ts';

test.for([
  ['*.iso', '/a/b/disk.iso', false, true],
  ['*.iso', '/a/.hidden.iso', false, true],
  ['*.iso', '/a/line\nbreak.iso', false, true],
  ['*.iso', '/a/disk.iso.txt', false, false],
  ['build/', '/a/build', true, true],
  ['build/', '/a/build', false, false],
  ['app/cache', '/x/app/cache', true, true],
  ['app/cache', '/x/myapp/cache', true, false],
  ['app/*.log', '/x/.y/app/z.log', false, true],
  ['/a/b', '/a/b', true, true],
  ['/a/b', '/x/a/b', true, false],
  ['/a/**/tmp', '/a/b/c/tmp', true, true],
  ['~/Videos', `${homedir()}/Videos`, true, true],
  ['Photos (2020)*', '/a/Photos (2020) copy', true, true],
  ['[draft] notes', '/a/[draft] notes', true, true],
  ['*.{mov,mp4}', '/a/b.mp4', false, true],
  ['!important', '/a/other', false, false],
  ['caf\u00e9', '/a/cafe\u0301', true, true],
])('%j against %j (folder: %s) is %s', async ([pattern, path, isFolder, expected]) => {
  expect((await compilePatterns([pattern])).test(basename(path), path, isFolder)).toBe(expected);
});

test('a pattern that names nothing is refused', async () => {
  await expect(testEngine().call('exclusions.set', { pattern: '/' })).rejects.toMatchObject({
    failure: { code: 'bad-pattern' },
  });
});

test('only the system preset is on at first', async () => {
  const { exclusions } = await testEngine().call('exclusions.list', {});
  expect(new Set(exclusions.filter(({ enabled }) => enabled).map(({ preset }) => preset))).toEqual(new Set(['system']));
  expect(exclusions).toContainEqual({ pattern: '/usr/', preset: 'system', enabled: true });
  expect(exclusions).toContainEqual({ pattern: 'node_modules/', preset: 'node_modules', enabled: false });
});

test('an exclusion can be previewed, leaves things out from the next scan, and removes nothing', async () => {
  const root = writeTree(temporaryFolder(), {
    'app/node_modules/a/node_modules/file': 'x',
    'app/disk.iso': 'x',
    keep: 'x',
  });
  const whole = du(root);
  const { scan, call } = testEngine();
  await scan(root);
  const modules = `${root}/app/node_modules`;
  expect(await call('exclusions.preview', { pattern: 'node_modules/' })).toMatchObject({
    count: 1,
    matches: [{ path: modules, allocatedBytes: du(modules) }],
  });

  await call('exclusions.preset', { preset: 'node_modules', enabled: true });
  await call('exclusions.set', { pattern: '*.iso' });
  const { totals, coverage } = await scan(root);
  expect(totals).toMatchObject({ files: 1, allocatedBytes: whole - du(modules, `${root}/app/disk.iso`) });
  expect(coverage).toMatchObject({ complete: true, skippedCount: 2 });
  expect((await call('exclusions.preview', { pattern: '*.iso' })).matches).toEqual([
    { path: `${root}/app/disk.iso`, allocatedBytes: null },
  ]);
  expect(du(root)).toBe(whole);

  await call('exclusions.remove', { pattern: '*.iso' });
  await call('exclusions.remove', { pattern: 'node_modules/' });
  expect((await scan(root)).totals.allocatedBytes).toBe(whole);
});

test('a root is scanned even if it, or a folder above it, is excluded', async () => {
  const root = writeTree(temporaryFolder(), { 'out/file': 'x', 'deep/out/other': 'x', 'deep/out/wanted/file': 'x' });
  const { scan, call, ls } = testEngine();
  await scan(root);
  await call('exclusions.set', { pattern: 'out/' });
  expect((await scan(root, `${root}/out`, `${root}/deep/out/wanted`)).totals.files).toBe(2);
  await scan(root);
  expect(Object.keys(await ls(`${root}/deep/out/wanted`))).toEqual(['file']);
});

test('a package is one item with its whole size, unless packages are scanned', async () => {
  const root = writeTree(temporaryFolder(), { 'Tool.app/Contents/binary': 'program', 'org.example.app/file': 'x' });
  const { scan, call, ls } = testEngine();
  await scan(root);
  expect(await ls(root)).toMatchObject({
    'Tool.app': { package: true, browsable: false, allocatedBytes: du(`${root}/Tool.app`) },
    'org.example.app': { package: false, browsable: true },
  });
  await expect(ls(`${root}/Tool.app/Contents`)).rejects.toMatchObject({ failure: { code: 'inside-package' } });
  await call('settings.set', { scanPackages: true });
  expect(Object.keys(await ls(`${root}/Tool.app/Contents`))).toEqual(['binary']);
});
