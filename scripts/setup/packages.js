import { existsSync, lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { npm, SetupError, say } from './commands.js';

/**
 * Installs the npm packages of a checkout, unless those in its lock file are already there.
 * @param {string} checkout
 */
export function ensurePackages(checkout) {
  const modules = join(checkout, 'node_modules');
  // npm writes this file last, so it is missing after an interrupted install.
  if (existsSync(join(modules, '.package-lock.json')) && matchesLock(checkout)) return;
  if (lstatSync(modules, { throwIfNoEntry: false })?.isSymbolicLink()) {
    throw new SetupError(`${modules} is a link to packages that differ from package-lock.json. Update or remove it.`);
  }
  say('Installing packages…');
  npm(['ci', '--include=dev'], checkout);
}

/** @param {string} checkout */
function matchesLock(checkout) {
  /** @type {{ packages: Record<string, { version?: string, optional?: boolean }> }} */
  const { packages } = JSON.parse(readFileSync(join(checkout, 'package-lock.json'), 'utf8'));
  return Object.entries(packages).every(([path, { version, optional }]) => {
    const manifest = join(checkout, path, 'package.json');
    // An optional package may be meant for another system.
    if (!existsSync(manifest)) return optional;
    // The empty path is the project itself.
    return path === '' || JSON.parse(readFileSync(manifest, 'utf8')).version === version;
  });
}
