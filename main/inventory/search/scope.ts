import { StowageError } from '../../../shared/failure.ts';
import type { Ranking } from '../../../shared/model/search.ts';
import { folderById, inherited, isListed, subfolder } from '../../catalog/folders.ts';
import { entryAt, type Spot } from '../../catalog/listing/spot.ts';
import type { Store } from '../../catalog/store.ts';
import { platform } from '../../platform/index.ts';
import { EntryType } from '../../platform/lister.ts';
import { childPath, isWithin } from '../../platform/paths.ts';
import { currentRoots } from '../approved-roots.ts';
import { describeItem } from '../browse/describe-item.ts';
import { folderAt } from '../browse/reach.ts';
import { type View, viewOf } from '../browse/view.ts';
import { growthOfChildren } from '../growth.ts';

/** Where a search looks: every root, or a folder together with the roots below it, which may be other drives. */
export function viewsOf(store: Store, { path, volume }: { path?: string; volume?: string }): View[] {
  const top = path === undefined ? undefined : viewOf(store, path);
  if (top && !folderAt(top) && top.place.path !== top.place.root.path) {
    throw new StowageError('not-scanned', { path: top.place.path });
  }
  const inner = (top?.roots ?? currentRoots(store, platform.mounts())).filter(
    (root) => !top || (root.path !== top.place.path && isWithin(root.path, top.place.path)),
  );
  const views = [...(top ? [top] : []), ...inner.map((root) => viewOf(store, root.path))];
  return views.filter(({ place }) => volume === undefined || place.root.volume.key === volume);
}

function isWhole(view: View): boolean {
  const folder = folderAt(view);
  return folder !== undefined && isListed(folder) && folder.errors === 0 && !view.isUnfinished(folder);
}

/** Describes hits as the catalog has them now. One that has gone since it was found is left out. */
export function rankingOf(store: Store, views: View[], spots: Spot[]): Ranking {
  const { catalog } = store;
  const tops = views.flatMap((view): [number, { view: View; path: string }][] => {
    const top = folderAt(view);
    return top ? [[top.id, { view, path: view.place.path }]] : [];
  });
  const locate = inherited(catalog, tops, ({ view, path }, name) => ({ view, path: childPath(path, name) }));
  const growths = new Map<number, Map<string, number>>();
  function growthIn({ baseline }: View, id: number) {
    const parent = baseline && !growths.has(id) && folderById(catalog, id);
    if (parent) growths.set(id, growthOfChildren(store, parent, baseline.scan));
    return growths.get(id);
  }
  const entries = spots.flatMap((spot) => {
    const { name } = spot;
    const parent = locate(spot.folder);
    const entry = parent && entryAt(catalog, spot);
    if (!parent || !entry) return [];
    const folder = entry.type === EntryType.directory ? subfolder(catalog, spot.folder, name) : undefined;
    const growth = growthIn(parent.view, spot.folder)?.get(name);
    return [describeItem(parent.view, { entry, folder }, childPath(parent.path, name), growth)];
  });
  const [scannedAt = null] = views.flatMap((view) => view.scannedAt ?? []).sort();
  return { entries, scannedAt, complete: views.every(isWhole) };
}
