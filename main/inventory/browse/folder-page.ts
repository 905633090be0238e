import { basename } from 'node:path';
import type { Checked } from '../../../shared/contract/index.ts';
import type { FolderPage } from '../../../shared/contract/inventory.ts';
import { StowageError } from '../../../shared/failure.ts';
import { pageEnd, pageInfo, pageRows } from '../../../shared/paging.ts';
import type { Folder } from '../../catalog/folders.ts';
import { findEntry } from '../../catalog/listing/listings.ts';
import type { Store } from '../../catalog/store.ts';
import { childPath, isWithin, namesBelow } from '../../platform/paths.ts';
import { coveringRoot } from '../approved-roots.ts';
import { growthOfFolder } from '../growth.ts';
import { type Member, standInEntry } from './contents.ts';
import { describeItem } from './describe-item.ts';
import { sortedContents } from './sorted-contents.ts';
import { type View, viewOf } from './view.ts';

/** The file or folder at a view's place. */
function memberAt({ store, place, chain, imported }: View): Member {
  const depth = place.names.length;
  const folder = chain[depth - 1];
  const parent = chain[depth - 2];
  const name = imported && !parent ? imported.name : basename(place.path) || place.path;
  const entry = parent && findEntry(store.catalog, parent.id, name);
  if (!entry && !folder) throw new StowageError('not-scanned', { path: place.path });
  return { entry: entry ?? standInEntry(name), folder };
}

/** The folder at a view's place, unless that is a file or is shown as one item. */
export function openFolder({ place, chain, isClosed }: View): Folder | undefined {
  const folder = chain[place.names.length - 1];
  return folder && (place.path === place.root.path || !isClosed(folder.name)) ? folder : undefined;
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
export function listFolder(store: Store, { path, sort, reverse, ...paging }: Checked<'folder.list'>): FolderPage {
  const view = viewOf(store, path);
  const member = memberAt(view);
  const growth = member.folder && view.baseline && growthOfFolder(store, member.folder, view.baseline.scan);
  const item = describeItem(view, member, view.place.path, growth || undefined);
  const page = {
    folder: item,
    trail: trailOf(view),
    scannedAt: view.scannedAt,
    imported: view.imported,
    errorCount: member.folder?.errors ?? Number(item.error !== null),
    unfinished: member.folder !== undefined && view.isUnfinished(member.folder),
  };
  const folder = openFolder(view);
  if (!folder) return { ...page, ...pageInfo(1, paging), entries: pageRows([item], paging) };

  const sorted = sortedContents(view, folder, sort, reverse);
  const entries = sorted.contents.pick(sorted.order.subarray(paging.after, pageEnd(paging)), (child) => {
    const { name } = child.entry;
    return describeItem(view, child, childPath(item.path, name), sorted.growth.get(name));
  });
  return { ...page, ...pageInfo(sorted.order.length, paging), entries };
}

export function positionInFolder(
  store: Store,
  { path, name, sort, reverse }: Checked<'folder.position'>,
): number | null {
  const view = viewOf(store, path);
  const folder = openFolder(view);
  if (!folder) return null;
  const { contents, order } = sortedContents(view, folder, sort, reverse);
  let position: number | null = null;
  const length = Buffer.byteLength(name);
  contents.forEach((entry, _, index) => {
    if (entry.nameLength <= length && entry.name === name) position = order.indexOf(index);
  });
  return position;
}
