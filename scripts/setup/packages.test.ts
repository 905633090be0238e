import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { npm } from './commands.js';
import { ensurePackages } from './packages.js';

let checkout: string;
const at = (path) => join(checkout, path);
const installedVersion = () => JSON.parse(readFileSync(at('node_modules/part/package.json'), 'utf8')).version;

/** Makes the lock file ask for this version of a local package, and installs nothing. */
function lockVersion(version) {
  writeFileSync(at('part/package.json'), JSON.stringify({ name: 'part', version }));
  npm(['pack', './part'], checkout);
  npm(['install', '--offline', '--package-lock-only', `./part-${version}.tgz`], checkout);
}

beforeEach(() => {
  checkout = mkdtempSync(join(tmpdir(), 'stowage-packages-'));
  mkdirSync(at('part'));
  writeFileSync(at('package.json'), '{}');
  lockVersion('1.0.0');
  ensurePackages(checkout);
});
afterEach(() => rmSync(checkout, { recursive: true }));

test('packages are installed once, and again when the lock file changes', () => {
  writeFileSync(at('node_modules/untouched'), '');
  ensurePackages(checkout);
  expect([installedVersion(), existsSync(at('node_modules/untouched'))]).toEqual(['1.0.0', true]);
  lockVersion('2.0.0');
  ensurePackages(checkout);
  expect(installedVersion()).toBe('2.0.0');
});

test('packages behind a link belong to someone else, and are never replaced', () => {
  lockVersion('2.0.0');
  renameSync(at('node_modules'), at('elsewhere'));
  symlinkSync(at('elsewhere'), at('node_modules'), 'junction');
  expect(() => ensurePackages(checkout)).toThrow('is a link');
  expect(installedVersion()).toBe('1.0.0');
});
