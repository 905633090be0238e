import { sep } from 'node:path';
import type { SkipReason } from '../../../shared/model/coverage.ts';
import type { Connection } from '../../catalog/connection.ts';
import { type Folder, FolderState, isListed, subfolders } from '../../catalog/folders.ts';
import { failureOf } from '../../catalog/gaps.ts';
import { ListingReader } from '../../catalog/listing/codec.ts';
import { readListing } from '../../catalog/listing/listings.ts';
import type { Store } from '../../catalog/store.ts';
import { EntryType } from '../../platform/lister.ts';
import { childPath, isWithin, namesBelow } from '../../platform/paths.ts';
import { standInEntry } from '../browse/contents.ts';
import type { Place } from '../place.ts';

/** Stands for a folder that a stopped scan never reached. */
const NOT_REACHED = 'ECANCELED';

export type Top = Place & { folder: Folder; scannedAt: string | null };

/** What a format has to write. */
export interface Exported {
  store: Store;
  tops: Top[];
  walk(path: string, tops: Top[]): Iterable<Outgoing>;
}

/** One step of a walk that goes deep first. `entry` is only valid until the next. */
export interface Outgoing {
  depth: number;
  /** At depth 0, the whole path. */
  name: string;
  path: string;
  entry: ListingReader;
  folder: Folder | undefined;
  /** A folder's own blocks, without what it holds. */
  allocated: number;
  error: string | null;
  skipped: SkipReason | null;
  /** The scanned folder that it is in; `undefined` above them all. */
  top: Top | undefined;
}

/** Walks from `path` through these tops, which are at or below it. The folders that only lead to one come out bare. */
export function* walkCatalog(catalog: Connection, path: string, tops: Top[]): Generator<Outgoing> {
  function step(parent: Outgoing | null, name: string, entry: ListingReader, row?: Folder): Outgoing {
    const at = parent ? (parent.path === '' ? name : childPath(parent.path, name)) : path;
    const top = entry.type === EntryType.directory ? tops.find((candidate) => candidate.path === at) : undefined;
    const folder = top?.folder ?? row;
    return {
      depth: parent ? parent.depth + 1 : 0,
      name,
      path: at,
      entry,
      folder,
      allocated: folder?.ownBytes ?? entry.allocated,
      error: folder ? errorOf(catalog, folder) : entry.error,
      skipped: entry.skipped,
      top: top ?? parent?.top,
    };
  }

  function* childrenOf(parent: Outgoing): Generator<Outgoing> {
    const { folder } = parent;
    const below = tops.filter((top) => parent.path === '' || isWithin(top.path, parent.path));
    const leading = new Set(below.flatMap((top) => namesBelow(parent.path, top.path).slice(0, 1)));
    const rows = new Map((folder ? subfolders(catalog, folder.id) : []).map((row) => [row.name, row]));
    for (const chunk of folder ? readListing(catalog, folder.id) : []) {
      for (const entry = new ListingReader(chunk); entry.next(); ) {
        const { name } = entry;
        if (leading.has(name)) continue;
        yield step(parent, name, entry, entry.type === EntryType.directory ? rows.get(name) : undefined);
      }
    }
    for (const name of leading) yield step(parent, name, standInEntry(name), rows.get(name));
  }

  const first = step(null, path || sep, standInEntry(sep));
  yield first;
  for (const open = [childrenOf(first)]; open.length > 0; ) {
    const next = open.at(-1)?.next().value;
    if (!next) open.pop();
    else {
      yield next;
      if (next.entry.type === EntryType.directory) open.push(childrenOf(next));
    }
  }
}

function errorOf(catalog: Connection, folder: Folder): string | null {
  if (folder.state & FolderState.failed) return failureOf(catalog, folder.id) ?? null;
  return isListed(folder) ? null : NOT_REACHED;
}
