import { bundle } from './setup/bundle.js';
import { main } from './setup/commands.js';

await main(async () => {
  await bundle();
  return 0;
});
