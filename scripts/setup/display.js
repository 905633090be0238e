import { spawn } from 'node:child_process';
import { SetupError } from './commands.js';

export const needsVirtualDisplay = process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY;

/**
 * The environment for a program that opens windows, with a virtual display for as long as this process lives if
 * there is no real one.
 * @returns {Promise<NodeJS.ProcessEnv>}
 */
export async function windowEnvironment() {
  // Inherited from an editor's terminal or a test, this variable would turn Electron into plain Node.
  const { ELECTRON_RUN_AS_NODE: _, ...env } = process.env;
  return needsVirtualDisplay ? { ...env, DISPLAY: await startVirtualDisplay() } : env;
}

async function startVirtualDisplay() {
  const options = ['-displayfd', '1', '-screen', '0', '1920x1200x24', '-nolisten', 'tcp', '-noreset'];
  const server = spawn('Xvfb', options, { stdio: ['ignore', 'pipe', 'ignore'] });
  server.unref();
  process.on('exit', () => server.kill());
  let number = '';
  for await (const chunk of server.stdout) {
    number += chunk;
    if (number.endsWith('\n')) return `:${number.trim()}`;
  }
  throw new SetupError('There is no display, and the virtual one (Xvfb) did not start.');
}
