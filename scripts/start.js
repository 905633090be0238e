import { main } from './setup/commands.js';
import { openWindow } from './setup/window.js';

await main(() => openWindow(process.argv.slice(2)));
