import { MessageChannel } from 'node:worker_threads';
import { isListed } from '../../catalog/folders.ts';
import { updateNumber } from '../../catalog/history.ts';
import { isPending, pendingBelow } from '../../catalog/pending.ts';
import type { Store } from '../../catalog/store.ts';
import { canHang } from '../../platform/volume.ts';
import { folderOf } from '../approved-roots.ts';
import type { Place } from '../place.ts';
import { tryLockVolume } from '../volume-tree.ts';
import { serveWalker } from '../walk/serve-walker.ts';
import type { StartWalker } from '../walk/start-walker.ts';
import { WalkerPool } from '../walk/walker-pool.ts';
import { takeStarts } from './frontier.ts';
import { walkRoot } from './walk-root.ts';

/** For a folder or two, starting a thread would take longer than reading them. */
const startWalkerHere: StartWalker = () => {
  const { port1: near, port2: far } = new MessageChannel();
  serveWalker({ send: (message) => far.postMessage(message), onMessage: (listener) => far.on('message', listener) });
  return {
    send: (message) => near.postMessage(message),
    onMessage: (listener) => near.on('message', listener),
    onExit: () => {},
    kill: () => near.close(),
  };
};

/**
 * Lists one scanned folder again on this thread, and walks the subfolders that are new in it.
 * False if a scan holds the volume, so that it is worth asking again. A mount that can hang is left to scans.
 */
export async function refreshFolder(store: Store, place: Place, signal: AbortSignal): Promise<boolean> {
  const { root, path } = place;
  if (canHang(root.volume.kind)) return true;
  const lock = tryLockVolume(store, root.volume);
  if (!lock) return false;
  const pool = new WalkerPool(startWalkerHere, { walkers: 1, mostWalkers: 1 });
  try {
    const folder = folderOf(store, place);
    if (!folder || !isListed(folder) || isPending(store.catalog, folder.id)) return true;
    // What a stopped scan left is for the person to resume.
    const left = new Set(pendingBelow(store.catalog, folder.id));
    const walk = { root, pool, signal, scan: () => updateNumber(store.catalog) };
    await walkRoot(store, { ...walk, starts: [{ id: folder.id, path }], recursive: false });
    const starts = takeStarts(store, root, [place]).filter(({ id }) => !left.has(id));
    if (starts.length > 0) await walkRoot(store, { ...walk, starts, recursive: true });
    return true;
  } finally {
    pool.close();
    lock.release();
  }
}
