import { fsPath, userFs } from './user-fs.ts';

/** For Linux and macOS, where the mode is all that it takes. */
export function makeOwnerOnlyFolder(path: string): void {
  userFs().mkdirSync(fsPath(path), { recursive: true, mode: 0o700 });
}
