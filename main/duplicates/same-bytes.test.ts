import { execFileSync } from 'node:child_process';
import { linkSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { temporaryFolder, writeTree } from '../platform/testing/folders.ts';
import { mountBind } from '../platform/testing/mounts.ts';
import { sameFiles, sameFolders } from './same-bytes.ts';

test('files are the same only if every byte is', () => {
  const long = Buffer.alloc(700_000, 'long');
  const late = Buffer.from(long).fill('!', 699_999);
  const root = writeTree(temporaryFolder(), { a: long, b: long, late, short: long.subarray(1), 'c.nextcloud': ' ' });
  linkSync(join(root, 'a'), join(root, 'link'));
  const outcomes = ['b', 'late', 'short', 'link', 'c', 'gone'].map((name) => sameFiles(`${root}/a`, join(root, name)));
  expect(outcomes).toMatchObject([
    { outcome: 'same' },
    { outcome: 'different' },
    { outcome: 'different' },
    { outcome: 'one-item' },
    { outcome: 'not-compared', refusal: { outcome: 'placeholder' } },
    { outcome: 'not-compared', path: join(root, 'gone'), refusal: { code: 'ENOENT' } },
  ]);
});

function twoFolders() {
  const [keeper, copy] = [temporaryFolder(), temporaryFolder()];
  for (const folder of [keeper, copy]) {
    writeTree(folder, { 'sub/n\udce0': 'text', empty: '', hollow: null });
    symlinkSync('sub', join(folder, 'link'));
  }
  return { keeper, copy };
}

test.each([
  ['an edit', 'sub/n\udce0', (copy) => writeTree(copy, { 'sub/n\udce0': 'TEXT' })],
  ['a new file', 'hollow/new', (copy) => writeTree(copy, { 'hollow/new': '' })],
  ['a missing file', 'empty', (copy) => rmSync(join(copy, 'empty'))],
  ['a link’s target', 'link', (copy) => execFileSync('ln', ['-sfn', 'hollow', join(copy, 'link')])],
])('folders differ by %s', (_, name, change) => {
  const { keeper, copy } = twoFolders();
  expect(sameFolders(keeper, copy)).toEqual({ outcome: 'same' });
  change(copy);
  expect(sameFolders(keeper, copy)).toEqual({ outcome: 'different', path: join(copy, name) });
});

test('a folder is no copy of itself by another route, and one with a FIFO is not compared', () => {
  const { keeper, copy } = twoFolders();
  expect(sameFolders(keeper, mountBind(keeper, join(temporaryFolder(), 'bound')).path).outcome).toBe('one-item');
  execFileSync('mkfifo', [join(keeper, 'pipe'), join(copy, 'pipe')]);
  expect(sameFolders(keeper, copy)).toMatchObject({ outcome: 'not-compared', refusal: { outcome: 'not-a-file' } });
});
