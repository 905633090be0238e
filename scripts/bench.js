import { join } from 'node:path';
import { ensureBuild } from './setup/bundle.js';
import { foreground, main, SetupError } from './setup/commands.js';
import { root } from './setup/places.cjs';
import { ensureRuntime } from './setup/runtime.js';

await main(async () => {
  if (process.platform !== 'linux') throw new SetupError('The benchmark runs on Linux only.');
  await ensureBuild();
  return foreground(ensureRuntime(), [join(root, 'scripts/bench/main.ts'), ...process.argv.slice(2)], {
    env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' },
  });
});
