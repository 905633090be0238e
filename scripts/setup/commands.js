import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { constants } from 'node:os';

/** A problem that the person can fix, and so is shown without a stack trace. */
export class SetupError extends Error {}

const LINES_OF_A_FAILURE = 20;

export const isRoot = process.getuid?.() === 0;

/**
 * Standard output is kept for a command's own result, which may be JSON.
 * @param {string} message
 */
export function say(message) {
  console.error(message);
}

/**
 * Runs a script's body and makes its result the exit code.
 * @param {() => Promise<number>} body
 */
export async function main(body) {
  try {
    process.exitCode = await body();
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    say(error.message);
    process.exitCode = 1;
  }
}

/**
 * Runs a step of set-up and returns what it printed. Its own complaints are shown only if it fails.
 * @param {string} command
 * @param {string[]} args
 * @param {import('node:child_process').SpawnSyncOptions} [options]
 */
export function capture(command, args, options) {
  const { error, status, stdout, stderr } = spawnSync(command, args, { maxBuffer: 2 ** 28, ...options });
  const line = [command, ...args].join(' ');
  if (error) throw new SetupError(`Could not run \`${line}\`: ${error.message}`);
  if (status !== 0) {
    const lastWords = String(stderr.length > 0 ? stderr : stdout)
      .trim()
      .split('\n')
      .slice(-LINES_OF_A_FAILURE);
    throw new SetupError([`\`${line}\` failed:`, ...lastWords].join('\n'));
  }
  return stdout.toString();
}

/**
 * @param {string[]} args Free of spaces, since on Windows npm is a batch file that only a shell can start.
 * @param {string} cwd
 */
export function npm(args, cwd) {
  // Inside a global install, `--global` would be inherited.
  capture('npm', [...args, '--global=false', '--ignore-scripts', '--no-audit'], {
    cwd,
    shell: process.platform === 'win32',
  });
}

/**
 * Hands the terminal, and any request to stop, to a program. Resolves to its exit code.
 * @param {string} command
 * @param {string[]} args
 * @param {import('node:child_process').SpawnOptions} [options]
 * @returns {Promise<number>}
 */
export async function foreground(command, args, options) {
  const child = spawn(command, args, { stdio: 'inherit', ...options });
  const signals = ['SIGINT', 'SIGTERM', 'SIGHUP'];
  const forward = (/** @type {NodeJS.Signals} */ name) => child.kill(name);
  for (const name of signals) process.on(name, forward);
  const [code, signal] = /** @type {[number | null, NodeJS.Signals]} */ (await once(child, 'exit'));
  for (const name of signals) process.off(name, forward);
  return code ?? 128 + constants.signals[signal];
}
