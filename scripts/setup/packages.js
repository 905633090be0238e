import { existsSync, lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { npm, SetupError, say } from './commands.js';

/**
 * Installs the npm packages of a checkout, unless those in its lock file are already there.
 * @param {string} checkout
 */
export function ensurePackages(checkout) {
  const modules = join(checkout, 'node_modules');
  const installed = readLock(join(modules, '.package-lock.json'));
  const isCurrent = Object.entries(readLock(join(checkout, 'package-lock.json'))).every(
    // The empty path is the project itself, and an optional package may be meant for another system.
    ([path, { version, optional }]) =>
      path === '' || (installed[path] ? installed[path].version === version : optional),
  );
  if (isCurrent) return;
  if (lstatSync(modules, { throwIfNoEntry: false })?.isSymbolicLink()) {
    throw new SetupError(`${modules} is a link to packages that differ from package-lock.json. Update or remove it.`);
  }
  say('Installing packages…');
  npm(['ci', '--include=dev'], checkout);
}

/**
 * @param {string} file
 * @returns {Record<string, { version?: string, optional?: boolean }>}
 */
function readLock(file) {
  return existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')).packages : {};
}
