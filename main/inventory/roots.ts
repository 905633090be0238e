import { basename } from 'node:path';
import type { Root, RootCandidate } from '../../shared/model/root.ts';
import { folderChain, isListed } from '../catalog/folders.ts';
import { unfinishedTest } from '../catalog/pending.ts';
import type { Store } from '../catalog/store.ts';
import { platform } from '../platform/index.ts';
import { innermost } from '../platform/paths.ts';
import { canHang } from '../platform/volume.ts';
import { coveringRoot, currentRoots, isAvailable } from './approved-roots.ts';
import { discoverRoots } from './discovery.ts';
import { scanTimes } from './growth.ts';
import { toTotals } from './totals.ts';

export function offerRoots(store: Store): RootCandidate[] {
  const approved = new Set(currentRoots(store, platform.mounts()).map(({ path }) => path));
  return discoverRoots().map((candidate) => ({ ...candidate, approved: approved.has(candidate.path) }));
}

export function describeRoots(store: Store): Root[] {
  const mounts = platform.mounts();
  const roots = currentRoots(store, mounts);
  if (roots.length === 0) return [];
  const known = discoverRoots();
  const syncRoots = platform.syncRoots(mounts);
  return store.catalog.read(() => {
    const isUnfinished = unfinishedTest(store.catalog);
    return roots.map((root) => {
      const { path, volume, names } = root;
      const chain = folderChain(store.catalog, names);
      const folder = chain[names.length - 1];
      const available = isAvailable(root, mounts);
      const discovered = known.find((candidate) => candidate.path === path);
      const read = folder && isListed(folder);
      return {
        path,
        name: discovered?.name ?? (basename(path) || path),
        kind: discovered?.kind ?? (path === volume.path ? 'external' : 'folder'),
        provider: innermost(syncRoots, path)?.provider ?? volume.provider,
        approved: true,
        capacity: available && !canHang(volume.kind) ? platform.capacity(path) : null,
        available,
        inside: coveringRoot(store, root, roots)?.path ?? null,
        totals: read ? toTotals(folder) : null,
        scannedAt: read ? scanTimes(store, chain).scannedAt : null,
        errorCount: folder?.errors ?? 0,
        unfinished: folder !== undefined && isUnfinished(folder.id),
      };
    });
  });
}
