import { Worker } from 'node:worker_threads';
import { isListed } from '../../catalog/folders.ts';
import type { Store } from '../../catalog/store.ts';
import { entryPoint } from '../../platform/entry-point.ts';
import { canHang } from '../../platform/volume.ts';
import { viewOf } from '../browse/view.ts';

/** Keeps one folder fresh, from a thread of its own so that listing it holds up no query. */
export class FolderWatcher {
  readonly #store: Store;
  readonly #changed: () => void;
  #thread: Worker | undefined;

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
    if (fresh) this.#start().postMessage(view.place);
    else this.#thread?.postMessage(null);
  }

  close(): void {
    void this.#thread?.terminate();
  }

  #start(): Worker {
    this.#thread ??= new Worker(entryPoint('watcher'), { workerData: this.#store.folder })
      .on('message', this.#changed)
      .on('error', () => {
        this.#thread = undefined;
      });
    return this.#thread;
  }
}
