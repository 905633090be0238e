import { readdirSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { build } from 'vite';

const root = join(import.meta.dirname, '..');
const entries = readdirSync(join(root, 'main'), { recursive: true }).filter((file) => file.endsWith('.entry.ts'));

rmSync(join(root, 'dist'), { recursive: true, force: true });
// CommonJS starts faster than modules in every process and thread, and a sandboxed preload needs it.
await build({
  root,
  configFile: false,
  logLevel: 'warn',
  define: { BUNDLE_FOLDER: '__dirname' },
  ssr: { noExternal: true, external: ['electron', 'better-sqlite3', 'koffi'] },
  build: {
    ssr: true,
    target: 'node22',
    outDir: 'dist/main',
    rolldownOptions: {
      input: Object.fromEntries(entries.map((file) => [basename(file, '.entry.ts'), join(root, 'main', file)])),
      output: { format: 'cjs', entryFileNames: '[name].cjs', chunkFileNames: '[name]-[hash].cjs' },
    },
  },
});
