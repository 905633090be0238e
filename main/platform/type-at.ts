import { withShortPath } from './linux/long-path.ts';
import { errorCode } from './system-error.ts';
import { fsPath, userFs } from './user-fs.ts';

/** What is at a path now, without following a last link; `null` if nothing is. Throws if that cannot be told. */
export function typeAt(path: string): 'folder' | 'other' | null {
  const look = (bytes: Buffer) => userFs().lstatSync(bytes, { throwIfNoEntry: false });
  try {
    const status = process.platform === 'linux' ? withShortPath(path, look) : look(fsPath(path));
    return status ? (status.isDirectory() ? 'folder' : 'other') : null;
  } catch (error) {
    if (errorCode(error) === 'ENOENT' || errorCode(error) === 'ENOTDIR') return null;
    throw error;
  }
}
