import { folderChain } from '../catalog/folders.ts';
import { hasHistory } from '../catalog/history.ts';
import type { Store } from '../catalog/store.ts';
import { ensureChain } from '../catalog/tree/scaffold.ts';
import { type Kept, TreeWriter } from '../catalog/tree/tree-writer.ts';
import type { Lock } from '../platform/lock.ts';
import type { Volume } from '../platform/volume.ts';
import { readRoots } from './approved-roots.ts';

/** Whoever changes a volume's tree holds this. `null` if another process does. */
export function tryLockVolume(store: Store, { key }: Volume, patienceMs = 0): Lock | null {
  const name = Buffer.from(key).toString('base64url');
  return store.tryLock(`volume-${name.length > 200 ? name.slice(0, 100) + name.slice(-100) : name}`, patienceMs);
}

export function keptFolders(store: Store, volume: Volume): Kept {
  const kept: Kept = { roots: new Set(), above: new Set() };
  for (const { names } of readRoots(store).filter((root) => root.volume.key === volume.key)) {
    const chain = folderChain(store.catalog, names);
    if (chain.length < names.length) continue;
    for (const [index, { id }] of chain.entries()) kept[index === names.length - 1 ? 'roots' : 'above'].add(id);
  }
  return kept;
}

export function openTreeWriter(store: Store, volume: Volume, scan: () => number): TreeWriter {
  const { catalog } = store;
  const top = ensureChain(catalog, [volume.key])[0]?.id ?? 0;
  const tree = { top, onCloudMount: volume.kind === 'cloud', scan, recordsGrowth: hasHistory(catalog) };
  return new TreeWriter(catalog, tree, keptFolders(store, volume));
}
