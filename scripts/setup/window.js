import { ensureBuild } from './bundle.js';
import { foreground, isRoot, say } from './commands.js';
import { needsVirtualDisplay, windowEnvironment } from './display.js';
import { root } from './places.cjs';
import { ensureRuntime } from './runtime.js';
import { ensureSystemPackages } from './system-packages.js';

/**
 * Gets everything that a window needs.
 * @param {import('./system-packages.js').Purpose[]} purposes Asked for together, so that one command installs them all.
 */
export async function prepareWindow(...purposes) {
  if (needsVirtualDisplay) purposes.push('display');
  ensureSystemPackages('runtime', 'window', ...purposes);
  await ensureBuild();
  return { runtime: ensureRuntime(), env: await windowEnvironment() };
}

/**
 * Runs the app, and resolves to its exit code.
 * @param {string[]} args
 */
export async function openWindow(args) {
  const { runtime, env } = await prepareWindow();
  if (needsVirtualDisplay) say(`There is no display, so the window opens on a virtual one (${env.DISPLAY}).`);
  // Chromium refuses to start its sandbox as root.
  return foreground(runtime, [...(isRoot ? ['--no-sandbox'] : []), root, ...args], { env });
}
