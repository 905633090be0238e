// Usage: test.js [unit | e2e [ARGUMENTS OF THAT RUNNER]]
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { foreground, isRoot, main, SetupError, say } from './setup/commands.js';
import { condaRuntime, root } from './setup/places.cjs';
import { PATH_WITH_SBIN } from './setup/system-packages.js';
import { prepareWindow } from './setup/window.js';
import { countPlaywright, countVitest, tally } from './testing/counts.js';

const INTERRUPTED = 130;

await main(async () => {
  const [only, ...args] = process.argv.slice(2);
  if (only && only !== 'unit' && only !== 'e2e') {
    throw new SetupError('To choose tests, use `npm run test:unit -- FILES` or `npm run test:e2e -- FILES`.');
  }
  const { runtime, env } = await prepareWindow('tests');
  if (process.platform === 'linux') env.PATH = PATH_WITH_SBIN;
  // This is how `require('electron')` finds a runtime that it did not download.
  if (dirname(runtime) === condaRuntime) env.ELECTRON_OVERRIDE_DIST_PATH = condaRuntime;

  const runners = [
    { name: 'unit', node: runtime, script: ['node_modules/vitest/vitest.mjs', 'run'], count: countVitest },
    { name: 'e2e', node: process.execPath, script: ['node_modules/playwright/cli.js', 'test'], count: countPlaywright },
  ].filter(({ name }) => !only || name === only);
  const runs = [];
  for (const { name, node, script, count } of runners) {
    const report = join(root, 'test-results', `${name}.json`);
    rmSync(report, { force: true });
    const exitCode = await foreground(node, [...script, ...args], {
      cwd: root,
      env: node === runtime ? { ...env, ELECTRON_RUN_AS_NODE: '1' } : env,
    });
    if (exitCode >= INTERRUPTED && !existsSync(report)) return exitCode;
    runs.push({ exitCode, counts: existsSync(report) ? count(JSON.parse(readFileSync(report, 'utf8'))) : undefined });
  }

  const { passed, failed, skipped } = tally(runs);
  if (failed > 0 && process.platform === 'linux' && !isRoot) {
    say('Tests that mount a filesystem fail unless run as root. To pass those too: sudo env "PATH=$PATH" npm test');
  }
  if (skipped > 0) console.log(`${skipped} skipped`);
  console.log(`${passed} passed, ${failed} failed`);
  return failed > 0 ? 1 : 0;
});
