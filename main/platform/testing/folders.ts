import { execFileSync } from 'node:child_process';
import { mkdtempSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { withShortPath } from '../linux/long-path.ts';
import { fsPath, userFs } from '../user-fs.ts';

/** A new, empty folder by its resolved path. It goes when the test ends, however deep or unreadable it has become. */
export function temporaryFolder(): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'stowage-')));
  onTestFinished(() => {
    // Unlike Node's, these two are not stopped by a path's length.
    execFileSync('chmod', ['-R', 'u+rwX', folder]);
    execFileSync('rm', ['-rf', '--one-file-system', folder]);
  });
  return folder;
}

/** Writes files, and folders where the content is `null`. A name may hold stray bytes, as in `shared/names.ts`. */
export function writeTree(folder: string, tree: Record<string, string | Uint8Array | null>): string {
  for (const [name, content] of Object.entries(tree)) {
    const path = join(folder, name);
    userFs().mkdirSync(fsPath(content === null ? path : dirname(path)), { recursive: true });
    if (content !== null) userFs().writeFileSync(fsPath(path), content);
  }
  return folder;
}

/** Makes `levels` nested folders called `name` with `files` in the last, past any limit on a path. Returns that folder. */
export function writeDeep(folder: string, name: string, levels: number, files: Record<string, string> = {}): string {
  const deepest = join(folder, ...Array(levels).fill(name));
  execFileSync('mkdir', ['-p', deepest]);
  for (const [fileName, content] of Object.entries(files)) {
    withShortPath(join(deepest, fileName), (path) => userFs().writeFileSync(path, content));
  }
  return deepest;
}
