import { encodeName } from '../../shared/names.ts';
import { createLister } from '../platform/create-lister.ts';
import type { FolderHandle, RawEntry } from '../platform/lister.ts';
import { once } from '../platform/once.ts';
import { childPath, isWithin, namesBelow } from '../platform/paths.ts';

const threadLister = once(createLister);
const MOST_HELD = 64;

/** Lists folders as they are now, each once. One that comes after its parent is opened through that. */
export class LiveFolders {
  readonly #lister = threadLister();
  readonly #held: { path: string; handle: FolderHandle }[] = [];

  /** Gives the folder's own entry, which the next call overwrites. */
  list(path: string, visit: (entry: RawEntry) => void): RawEntry {
    const lister = this.#lister;
    const handle = this.#open(path);
    this.#held.push({ path, handle });
    while (lister.read(handle, () => visit(lister.entry)));
    lister.describe(handle);
    return lister.entry;
  }

  close(): void {
    for (const { handle } of this.#held.splice(0)) this.#lister.close(handle);
  }

  #open(path: string): FolderHandle {
    const held = this.#held;
    for (let last = held.at(-1); last && !isWithin(path, last.path); last = held.at(-1)) {
      this.#lister.close(last.handle);
      held.pop();
    }
    const parent = held.at(-1);
    const [name = ''] = parent ? namesBelow(parent.path, path) : [];
    if (parent && held.length < MOST_HELD && childPath(parent.path, name) === path) {
      return this.#lister.openChild(parent.handle, encodeName(name));
    }
    this.close();
    return this.#lister.openRoot(path);
  }
}
