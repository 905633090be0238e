import { dirname } from 'node:path';
import type { Connection } from '../catalog/connection.ts';
import { type Folder, isListed, subfolder, subfolders } from '../catalog/folders.ts';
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
  /** What it holds is known to be in the catalog already. */
  known: boolean;
  holdsKnown: boolean;
  below: Map<string, Wanted>;
}

const wanted = (): Wanted => ({ whole: false, known: false, holdsKnown: false, below: new Map() });

export interface Refresh {
  /** Every folder on the way to these is listed, and whatever is new in those is walked. */
  around: string[];
  /** All that is below these is walked, but for what is `known`. */
  whole: string[];
  known?: string[];
}

/** Brings a part of the catalog up to date. It waits for a scan of the same volume. */
export async function refreshCatalog(work: Work, { around, whole, known = [] }: Refresh): Promise<void> {
  const mounts = platform.mounts();
  const roots = currentRoots(work.store, mounts);
  const trees = new Map<ApprovedRoot, Wanted>();
  function want(folder: string, mark?: 'whole' | 'known'): void {
    const root = innermost(roots, folder);
    if (!root) return;
    let node = trees.get(root) ?? wanted();
    trees.set(root, node);
    for (const name of namesBelow(root.path, folder)) {
      const child = node.below.get(name) ?? wanted();
      node.below.set(name, child);
      node.holdsKnown ||= mark === 'known';
      node = child;
    }
    if (mark) node[mark] = true;
  }
  for (const folder of new Set(around.map((path) => dirname(path)))) want(folder);
  for (const folder of new Set(whole)) want(folder, 'whole');
  for (const folder of known) want(folder, 'known');
  for (const [root, tree] of trees) if (isAvailable(root, mounts)) await refreshRoot(work, root, tree);
}

interface Step {
  folder: Folder;
  path: string;
  node: Wanted;
}

function stepsBelow(catalog: Connection, { folder: { id }, path, node }: Step): Step[] {
  const folders = node.whole
    ? subfolders(catalog, id)
    : [...node.below.keys()].flatMap((name) => subfolder(catalog, id, name) ?? []);
  return folders.map((folder) => {
    const child = node.below.get(folder.name) ?? wanted();
    child.whole ||= node.whole;
    return { folder, path: childPath(path, folder.name), node: child };
  });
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
    for (let level: Step[] = top ? [{ folder: top, path: root.path, node: tree }] : []; level.length > 0; ) {
      const listed: Step[] = [];
      const walked: number[] = [];
      for (const step of level) {
        const { folder, node } = step;
        left.delete(folder.id);
        const isStored = isListed(folder) && !isPending(catalog, folder.id);
        if (isStored && node.known) continue;
        if (isStored && (!node.whole || node.holdsKnown)) listed.push(step);
        else walked.push(folder.id);
      }
      if (walked.length > 0) catalog.write(() => markPending(catalog, walked));
      await walk(
        listed.map(({ folder, path }) => ({ id: folder.id, path })),
        false,
      );
      level = listed.flatMap((step) => stepsBelow(catalog, step));
    }
    const starts = takeStarts(store, root, [placeOfRoot(root)]).filter(({ id }) => !left.has(id));
    await walk(starts, true);
  } finally {
    pool.close();
    lock.release();
  }
}
