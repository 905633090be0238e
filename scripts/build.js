import { bundle } from './setup/bundle.js';
import { main } from './setup/commands.js';
import { ensurePackages } from './setup/packages.js';
import { root } from './setup/places.cjs';

await main(async () => {
  ensurePackages(root);
  await bundle();
  return 0;
});
