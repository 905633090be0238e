import { isListed } from '../../catalog/folders.ts';
import type { Store } from '../../catalog/store.ts';
import type { Child } from '../../platform/channel.ts';
import { startThread } from '../../platform/thread.ts';
import { canHang } from '../../platform/volume.ts';
import { viewOf } from '../browse/view.ts';
import type { Place } from '../place.ts';

/** Keeps one folder fresh, from a thread of its own so that listing it holds up no query. */
export class FolderWatcher {
  readonly #store: Store;
  readonly #changed: () => void;
  #thread: Child<Place | null, 'refreshed'> | undefined;

  constructor({ store, changed }: { store: Store; changed(): void }) {
    this.#store = store;
    this.#changed = changed;
  }

  watch(path: string | null): void {
    const view = path === null ? null : viewOf(this.#store, path);
    const folder = view?.chain[view.place.names.length - 1];
    // A placeholder folder has no row, and a mount that can hang is never touched from here.
    const watchable = view?.available && folder && !canHang(view.place.root.volume.kind);
    // Refreshing the state folder would change it again, without end.
    const fresh = watchable && path !== this.#store.folder && (isListed(folder) || view.isUnfinished(folder));
    if (fresh) this.#start().send(view.place);
    else this.#thread?.send(null);
  }

  close(): void {
    this.#thread?.kill();
  }

  #start(): Child<Place | null, 'refreshed'> {
    if (this.#thread) return this.#thread;
    this.#thread = startThread('watcher', { workerData: this.#store.folder });
    this.#thread.onMessage(this.#changed);
    this.#thread.onExit(() => {
      this.#thread = undefined;
    });
    return this.#thread;
  }
}
