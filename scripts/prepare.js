// npm runs this before it packs the project, which includes installing it from a git URL.
import { existsSync, readdirSync, realpathSync, renameSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';
import { ensureBuild } from './setup/bundle.js';
import { main } from './setup/commands.js';
import { root } from './setup/places.cjs';

await main(async () => {
  undoLinkToClone();
  await ensureBuild();
  return 0;
});

/**
 * npm prepares a git URL by running `npm install` in a temporary clone, and lets that inherit `--global`. The inner
 * install sets aside the folder that the outer one is filling and links the clone there, which is about to be deleted.
 */
function undoLinkToClone() {
  const { _PACOTE_NO_PREPARE_: isInnerInstall, npm_config_global_prefix: prefix } = process.env;
  if (!isInnerInstall || !prefix) return;
  const packages = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules');
  const link = join(packages, 'stowage');
  if (!existsSync(link) || realpathSync(link) !== root) return;
  const setAside = readdirSync(packages).find((name) => /^\.stowage-\w{8}$/.test(name));
  if (!setAside) return;
  unlinkSync(link);
  renameSync(join(packages, setAside), link);
}
