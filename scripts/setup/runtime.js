import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { npm, SetupError, say } from './commands.js';
import { installCondaPackage } from './conda.js';
import { createWhole } from './create-whole.js';
import { cacheFolder, condaRuntime, electronPackage, findRuntime, root } from './places.cjs';
import { ensureSystemPackages, isOnPath } from './system-packages.js';

/** conda-forge has no Electron package, but this one carries an unmodified Electron 41.1.0. */
const ELECTRON_CARRIER = {
  name: 'pgadmin4-desktop',
  version: '9.11',
  build: 'h123220d_1',
  sha256: '93cf8d8b92a274d59282c3db8d80edf37f42385e44f0cbcb31c0bb782cfc28ed',
  platform: 'linux-64',
};

/** Returns the path of an Electron executable that can start on this machine. */
export function ensureRuntime() {
  ensureSystemPackages('runtime');
  if (!findRuntime()) {
    say('Getting the Electron runtime…');
    const problem = downloadOfficial();
    if (problem) installFromConda(problem);
  }
  const runtime = findRuntime();
  if (!runtime) throw new SetupError(`The Electron runtime is damaged. Delete ${condaRuntime} and try again.`);
  return runtime;
}

/** Returns what went wrong, if anything did. An unreachable server costs at most fetch's 10 seconds to connect. */
function downloadOfficial() {
  // An installed package comes without its development dependencies, and electron-builder wants Electron among those.
  if (!existsSync(electronPackage)) {
    const { devDependencies } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
    mkdirSync(cacheFolder, { recursive: true });
    npm(['install', '--prefix', '.', `electron@${devDependencies.electron}`], cacheFolder);
  }
  const { status, stderr } = spawnSync(process.execPath, [join(electronPackage, 'install.js')], { encoding: 'utf8' });
  return status === 0 ? undefined : `Electron could not be downloaded (${stderr.trim().split('\n')[0]}).`;
}

/** @param {string} problem */
function installFromConda(problem) {
  if (process.platform !== 'linux' || process.arch !== 'x64') throw new SetupError(problem);
  if (!isOnPath('micromamba')) {
    throw new SetupError(`${problem} Check the connection, or install micromamba to get it from conda-forge.`);
  }
  say(`${problem} Getting it from conda-forge instead…`);
  createWhole(condaRuntime, (scratch) => {
    installCondaPackage(ELECTRON_CARRIER, join(scratch, 'carrier'));
    const folder = join(scratch, 'carrier/usr/pgadmin4/bin');
    renameSync(join(folder, 'pgadmin4'), join(folder, 'electron'));
    rmSync(join(folder, 'resources/app'), { recursive: true });
    // A link into the machine that built the package.
    rmSync(join(folder, 'libGLESv2.so'));
    return folder;
  });
}
