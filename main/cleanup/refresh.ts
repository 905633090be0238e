import { dirname } from 'node:path';
import { type Folder, isListed, subfolder } from '../catalog/folders.ts';
import { updateNumber } from '../catalog/history.ts';
import { isPending, markPending, pendingBelow } from '../catalog/pending.ts';
import { ensureChain } from '../catalog/tree/scaffold.ts';
import { type ApprovedRoot, currentRoots, isAvailable } from '../inventory/approved-roots.ts';
import { placeOfRoot } from '../inventory/place.ts';
import { takeStarts } from '../inventory/scan/frontier.ts';
import { takeLocalPool } from '../inventory/scan/local-pool.ts';
import { type Start, walkRoot } from '../inventory/scan/walk-root.ts';
import { tryLockVolume } from '../inventory/volume-tree.ts';
import { REMOTE_LIMITS, WalkerPool } from '../inventory/walk/walker-pool.ts';
import { platform } from '../platform/index.ts';
import { waitForLock } from '../platform/lock.ts';
import { childPath, innermost, namesBelow } from '../platform/paths.ts';
import { canHang } from '../platform/volume.ts';
import type { Work } from './work.ts';

/** A folder to be listed again, with those below it that are too. */
interface Wanted {
  whole: boolean;
  below: Map<string, Wanted>;
}

const wanted = (): Wanted => ({ whole: false, below: new Map() });

/**
 * Brings the catalog up to date for every folder on the way to the `around` paths, for whatever is new in those, and
 * for all that is below the `whole` ones. It waits for a scan of the same volume.
 */
export async function refreshCatalog(work: Work, { around, whole = [] }: { around: string[]; whole?: string[] }) {
  const mounts = platform.mounts();
  const roots = currentRoots(work.store, mounts);
  const trees = new Map<ApprovedRoot, Wanted>();
  function want(folder: string, isWhole: boolean): void {
    const root = innermost(roots, folder);
    if (!root) return;
    let node = trees.get(root) ?? wanted();
    trees.set(root, node);
    for (const name of namesBelow(root.path, folder)) {
      const child = node.below.get(name) ?? wanted();
      node.below.set(name, child);
      node = child;
    }
    node.whole ||= isWhole;
  }
  for (const folder of new Set(around.map((path) => dirname(path)))) want(folder, false);
  for (const folder of new Set(whole)) want(folder, true);
  for (const [root, tree] of trees) if (isAvailable(root, mounts)) await refreshRoot(work, root, tree);
}

async function refreshRoot({ store, signal, startWalker }: Work, root: ApprovedRoot, tree: Wanted): Promise<void> {
  const { catalog } = store;
  const lock = await waitForLock(() => tryLockVolume(store, root.volume), signal);
  const pool = canHang(root.volume.kind) ? new WalkerPool(startWalker, REMOTE_LIMITS) : takeLocalPool();
  async function walk(starts: Start[], recursive: boolean): Promise<void> {
    if (starts.length === 0) return;
    await walkRoot(store, { root, pool, signal, starts, recursive, scan: () => updateNumber(catalog) });
    signal.throwIfAborted();
  }
  try {
    const top = catalog.write(() => ensureChain(catalog, root.names).at(-1));
    // What a stopped scan left elsewhere is for the person to resume.
    const left = new Set(top && pendingBelow(catalog, top.id));
    let level: { folder: Folder | undefined; path: string; node: Wanted }[] = [
      { folder: top, path: root.path, node: tree },
    ];
    while (level.length > 0) {
      const listed: (Start & { node: Wanted })[] = [];
      const walked: number[] = [];
      for (const { folder, path, node } of level) {
        if (!folder) continue;
        left.delete(folder.id);
        if (node.whole || !isListed(folder) || isPending(catalog, folder.id)) walked.push(folder.id);
        else listed.push({ id: folder.id, path, node });
      }
      if (walked.length > 0) catalog.write(() => markPending(catalog, walked));
      await walk(listed, false);
      level = listed.flatMap(({ id, path, node }) =>
        [...node.below].map(([name, child]) => ({
          folder: subfolder(catalog, id, name),
          path: childPath(path, name),
          node: child,
        })),
      );
    }
    await walk(
      takeStarts(store, root, [placeOfRoot(root)]).filter(({ id }) => !left.has(id)),
      true,
    );
  } finally {
    pool.close();
    lock.release();
  }
}
