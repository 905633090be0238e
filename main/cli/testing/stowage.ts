import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { temporaryFolder } from '../../platform/testing/folders.ts';

export const LAUNCHER = join(import.meta.dirname, '../../../scripts/stowage.cjs');

/** Put before a command, it makes permissions count even for root. */
export const UNPRIVILEGED = process.getuid() === 0 ? ['setpriv', '--bounding-set=-dac_override,-dac_read_search'] : [];

/** The real command line, through its launcher, on a state folder of its own. */
export function testCli({
  stateFolder = join(temporaryFolder(), 'state'),
  prefix = [],
  env = {},
  cwd = undefined,
} = {}) {
  /** Starts it in a process group of its own, as a shell does. */
  function start(...args) {
    const [program, ...rest] = [...prefix, process.execPath, LAUNCHER, ...args];
    const child = spawn(program, rest, {
      cwd,
      detached: true,
      stdio: ['ignore', 'pipe', 'pipe'],
      env: { ...process.env, ELECTRON_RUN_AS_NODE: '1', STOWAGE_STATE_DIR: stateFolder, ...env },
    });
    const signal = (name) => process.kill(-child.pid, name);
    onTestFinished(() => void (child.exitCode === null && child.signalCode === null && signal('SIGKILL')));
    const ended = Promise.all([once(child, 'exit'), text(child.stdout), text(child.stderr)]).then(
      ([[code], stdout, stderr]) => ({ code, stdout, stderr }),
    );
    return { signal, ended };
  }

  const run = (...args) => start(...args).ended;

  /** The envelope, with the exit code beside its fields. */
  async function json(...args) {
    const { code, stdout, stderr } = await run('--format', 'json', ...args);
    if (!stdout) throw new Error(`stowage ${args.join(' ')} printed nothing and exited with ${code}: ${stderr}`);
    return { code, ...JSON.parse(stdout) };
  }

  return { stateFolder, start, run, json };
}
