import { basename } from 'node:path';
import type { Checked } from '../../../shared/contract/index.ts';
import type { FolderPage } from '../../../shared/contract/inventory.ts';
import { StowageError } from '../../../shared/failure.ts';
import { pageEnd, pageInfo, pageRows } from '../../../shared/paging.ts';
import { findEntry } from '../../catalog/listing/listings.ts';
import { childPath, isWithin, namesBelow } from '../../platform/paths.ts';
import { coveringRoot } from '../approved-roots.ts';
import { growthOfFolder } from '../growth.ts';
import { type Member, standInEntry } from './contents.ts';
import { describeItem } from './describe-item.ts';
import type { Lens } from './lens.ts';
import { openFolder } from './reach.ts';
import { sortedContents } from './sorted-contents.ts';
import type { View } from './view.ts';

/** The file or folder at a view's place. */
export function memberAt({ store, place, chain, imported }: View): Member {
  const depth = place.names.length;
  const folder = chain[depth - 1];
  const parent = chain[depth - 2];
  const name = imported && !parent ? imported.name : basename(place.path) || place.path;
  const entry = parent && findEntry(store.catalog, parent.id, name);
  if (!entry && !folder) throw new StowageError('not-scanned', { path: place.path });
  return { entry: entry ?? standInEntry(name), folder };
}

function trailOf({ store, place, roots, imported }: View): FolderPage['trail'] {
  const outer = coveringRoot(store, place.root, roots);
  let path = outer && isWithin(place.path, outer.path) ? outer.path : place.root.path;
  const trail = [{ name: imported?.name ?? (basename(path) || path), path }];
  for (const name of namesBelow(path, place.path)) {
    path = childPath(path, name);
    trail.push({ name, path });
  }
  return trail;
}

/** Like `ls`, it gives a file as its own only entry. */
export function listFolder(view: View, lens: Lens, request: Checked<'folder.list'>): FolderPage {
  const { store } = view;
  const member = memberAt(view);
  const growth = member.folder && view.baseline && growthOfFolder(store, member.folder, view.baseline.scan);
  const item = describeItem(view, member, view.place.path, growth || undefined);
  const page = {
    folder: { ...item, matching: member.folder && lens.matchingIn(member.folder) },
    trail: trailOf(view),
    scannedAt: view.scannedAt,
    imported: view.imported,
    errorCount: member.folder?.errors ?? Number(item.error !== null),
    unfinished: member.folder !== undefined && view.isUnfinished(member.folder),
  };
  const folder = openFolder(view);
  if (!folder) return { ...page, ...pageInfo(1, request), entries: pageRows([item], request) };

  const sorted = sortedContents(view, folder, lens, request);
  const entries = sorted.contents.pick(sorted.ranks.between(request.after, pageEnd(request)), (child) => {
    const { name } = child.entry;
    const described = describeItem(view, child, childPath(item.path, name), sorted.growth.get(name));
    return { ...described, matching: lens.matching(child) };
  });
  return { ...page, ...pageInfo(sorted.ranks.length, request), entries };
}

export function positionInFolder(
  view: View,
  lens: Lens,
  { name, ...order }: Checked<'folder.position'>,
): number | null {
  const folder = openFolder(view);
  if (!folder) return null;
  const { contents, ranks } = sortedContents(view, folder, lens, order);
  const index = contents.indexOf(name);
  return index === null ? null : ranks.placeOf(index);
}
