import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { closeSync, fsyncSync, openSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { encodeName } from '../../shared/names.ts';
import { ReadGate } from '../inventory/read-gate.ts';
import { cloneSupport } from './clones.ts';
import { privateBytes } from './macos/private-size.ts';
import { temporaryFolder, writeTree } from './testing/folders.ts';
import { mountImage, mountTmpfs } from './testing/mounts.ts';

const BLOCK = 4096;

function sharedBytes(folder, name) {
  const gate = new ReadGate();
  const { value } = gate.read(folder, encodeName(name), { limit: 0 }, (file) => file.sharedBytes());
  gate.close();
  return value;
}

test('a clone shares the blocks that it has not rewritten, however many extents they are in', () => {
  const { path } = mountImage('xfs', join(temporaryFolder(), 'drive'));
  writeTree(path, { original: randomBytes(600 * BLOCK), plain: randomBytes(BLOCK) });
  execFileSync('cp', ['--reflink=always', join(path, 'original'), join(path, 'clone')]);
  expect([sharedBytes(path, 'clone'), sharedBytes(path, 'plain')]).toEqual([600 * BLOCK, 0]);

  const clone = openSync(join(path, 'clone'), 'r+');
  for (let block = 0; block < 600; block += 2) writeSync(clone, randomBytes(BLOCK), 0, BLOCK, block * BLOCK);
  fsyncSync(clone);
  closeSync(clone);
  expect(sharedBytes(path, 'clone')).toBe(300 * BLOCK);
});

test('a filesystem without a map of extents gives unknown, not zero', () => {
  expect(sharedBytes(writeTree(mountTmpfs(join(temporaryFolder(), 'memory')).path, { a: 'text' }), 'a')).toBeNull();
});

test('a type of filesystem that is not known to lack clones may have them', () => {
  const types = ['ext4', 'NTFS', 'xfs', 'apfs', 'zfs', 'ReFS'];
  expect(types.map(cloneSupport)).toEqual(['none', 'none', 'measured', 'measured', 'unknown', 'unknown']);
});

test('the private size on macOS counts only if the reply says that it is there', () => {
  const replying = (mask) => ({
    fgetattrlist(_file, _list, into) {
      into.set(new Uint8Array(Uint32Array.of(32, 0x80000000, 0, 0, 0, mask, 8192, 1).buffer));
      return 0;
    },
  });
  expect([privateBytes(replying(8), 3), privateBytes(replying(0), 3)]).toEqual([2 ** 32 + 8192, null]);
});
