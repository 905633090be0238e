import { closeSync, constants } from 'node:fs';
import { fsPath, userFs } from '../user-fs.ts';

export const O_PATH = 0x200000;
const SLASH = 0x2f;
/** PATH_MAX, less room for the prefix that names a descriptor. */
const STRIDE = 4000;

/** Hands `use` a path to the same file that is short enough for the kernel, by way of an open folder if need be. */
export function withShortPath<Result>(path: string, use: (path: Buffer) => Result): Result {
  return shorten(fsPath(path), use);
}

function shorten<Result>(path: Buffer, use: (path: Buffer) => Result): Result {
  const cut = path.length > STRIDE ? path.lastIndexOf(SLASH, STRIDE) : 0;
  // A single name that long is left for the kernel to refuse.
  if (cut < STRIDE - 256) return use(path);
  const folder = userFs().openSync(path.subarray(0, cut), O_PATH | constants.O_DIRECTORY);
  try {
    return shorten(Buffer.concat([Buffer.from(`/proc/self/fd/${folder}`), path.subarray(cut)]), use);
  } finally {
    closeSync(folder);
  }
}
