// Usage: package.js [TARGET…] [--out=FOLDER] [--config.KEY=VALUE…]
// Without a target, it builds whichever of this system's installers it can. A target that is named has to succeed.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ensureBuild } from './setup/bundle.js';
import { main, SetupError, say } from './setup/commands.js';
import { root } from './setup/places.cjs';
import { ensureRuntime } from './setup/runtime.js';

const SYSTEMS = [
  { platform: 'darwin', key: 'mac', name: 'macOS' },
  { platform: 'win32', key: 'win', name: 'Windows' },
  { platform: 'linux', key: 'linux', name: 'Linux' },
];
/** electron-builder's name for the app as a plain folder, which needs no download. */
const FOLDER = 'dir';
const OUT = '--out=';

await main(async () => {
  const system = SYSTEMS.find(({ platform }) => platform === process.platform);
  if (!system) throw new SetupError('The app can be packaged on Linux, macOS and Windows only.');
  await ensureBuild();
  const installersOf = await readInstallers();
  const offered = [FOLDER, ...installersOf(system.key)];
  const args = process.argv.slice(2);
  const settings = args.filter((word) => word.startsWith('--config.'));
  const out = args.findLast((word) => word.startsWith(OUT))?.slice(OUT.length) ?? 'release';
  const named = args.filter((word) => !settings.includes(word) && !word.startsWith(OUT));
  const unknown = named.find((target) => !offered.includes(target));
  if (unknown) throw new SetupError(`${system.name} has no target "${unknown}". Choose from: ${offered.join(', ')}.`);

  const options = [...runtimeSettings(), `--config.directories.output=${out}`, ...settings];
  for (const target of named.length > 0 ? named : offered) {
    say(`Packaging ${target}…`);
    const log = build([`--${system.key}`, target, ...options]);
    if (log === undefined) console.log(`Built ${target}, in ${out}.`);
    else if (target === FOLDER || named.length > 0) throw new SetupError(`${log}\nCould not build ${target}.`);
    else console.log(`Not built: ${target}. ${causeIn(log)} For the details: npm run package -- ${target}`);
  }
  for (const other of named.length > 0 ? [] : SYSTEMS.filter((other) => other !== system)) {
    console.log(`Not built: ${installersOf(other.key).join(', ')}. That is done on ${other.name}.`);
  }
  return 0;
});

/** @returns {Promise<(key: string) => string[]>} */
async function readInstallers() {
  const { parse } = await import('yaml');
  const config = parse(readFileSync(join(root, 'electron-builder.yml'), 'utf8'));
  return (key) => [config[key].target].flat();
}

/** The app gets the Electron that the tests run on, which also spares a download. */
function runtimeSettings() {
  const executable = ensureRuntime();
  const folder = process.platform === 'darwin' ? join(executable, '../../../..') : dirname(executable);
  const version = readFileSync(join(folder, 'version'), 'utf8').trim();
  say(`Using Electron ${version}.`);
  return [`--config.electronDist=${folder}`, `--config.electronVersion=${version}`];
}

/**
 * Returns electron-builder's log if it fails.
 * @param {string[]} args
 */
function build(args) {
  const builder = join(root, 'node_modules/electron-builder/cli.js');
  const { status, stdout, stderr } = spawnSync(process.execPath, [builder, ...args, '--publish', 'never'], {
    cwd: root,
    encoding: 'utf8',
    env: { ...process.env, FORCE_COLOR: '0', NO_UPDATE_NOTIFIER: '1' },
  });
  return status === 0 ? undefined : stdout + stderr;
}

/** @param {string} log */
function causeIn(log) {
  const cause = (/⨯ .*? (?:error|cause)=(.+)/.exec(log) ?? /⨯ (.+?)(?: {2}\w+=|$)/m.exec(log))?.[1];
  return cause ? `electron-builder said: ${cause}.` : 'electron-builder failed.';
}
