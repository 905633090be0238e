import type { Checked, Result } from '../../../shared/contract/index.ts';
import { boundOf } from '../../../shared/model/filter.ts';
import { pageEnd, pageInfo, pageRows } from '../../../shared/paging.ts';
import { type Folder, folderById } from '../../catalog/folders.ts';
import { largeFolders } from '../../catalog/large-items.ts';
import { ListingReader } from '../../catalog/listing/codec.ts';
import { findEntry, readListing } from '../../catalog/listing/listings.ts';
import type { Store } from '../../catalog/store.ts';
import { EntryType } from '../../platform/lister.ts';
import { sizeOf } from '../browse/contents.ts';
import { versionFor } from '../browse/item-test.ts';
import type { Passes } from '../browse/passes.ts';
import { Reach } from '../browse/reach.ts';
import type { View } from '../browse/view.ts';
import { BestHits } from './best-hits.ts';
import { rankingOf, viewsOf } from './scope.ts';

const FOLDERS_PER_READ = 1024;

type Request = Checked<'search.largest'>;

/** Reads only the folders whose totals allow for something larger than the last of the best so far. */
function* rank(views: [View, ...View[]], { filter, size }: Request, best: BestHits<number>): Generator<number> {
  const [{ store, isClosed }] = views;
  const { catalog } = store;
  const reach = new Reach(views, false);
  const floor = (boundOf(filter, 'minSize') ?? 0) - 1;
  function consider(entry: ListingReader, folder: Folder | undefined, parent: number, chunk: number): void {
    const key = sizeOf(entry, folder, size);
    if (!(key > floor && best.wants(key) && reach.areaOf(parent))) return;
    best.add({ key, folder: parent, chunk, nameStart: entry.nameStart, name: entry.name });
  }

  const { end } = reach.outline;
  for (let first = 0; first < end; first += FOLDERS_PER_READ) {
    for (const row of largeFolders(catalog, first, first + FOLDERS_PER_READ, size, best.bar ?? floor)) {
      const asOne = isClosed(row.name) && findEntry(catalog, row.parent, row.name);
      if (asOne) consider(asOne, folderById(catalog, row.id), row.parent, 0);
      const chunks = best.wants(row.fileBound) && reach.areaOf(row.id) ? readListing(catalog, row.id) : [];
      for (const [index, chunk] of chunks.entries()) {
        for (const entry = new ListingReader(chunk); entry.next(); ) {
          if (entry.type !== EntryType.directory) consider(entry, undefined, row.id, index);
        }
        yield first / end;
      }
    }
    yield first / end;
  }
}

/** Of the filter, it knows only the least size. */
export async function largest(
  store: Store,
  passes: Passes<BestHits<number>>,
  request: Request,
): Promise<Result<'search.largest'>> {
  function start() {
    // One more than is shown tells whether there is a next page.
    const result = new BestHits<number>(pageEnd(request) + 1, true);
    const [view, ...others] = viewsOf(store, request);
    return { result, steps: view ? rank([view, ...others], request, result) : [].values() };
  }
  const version = versionFor(store, request.filter);
  const { result } = await passes.ask({ key: JSON.stringify(request), version, start }, false);
  const hits = result.sorted();
  const ranking = store.catalog.read(() => rankingOf(store, viewsOf(store, request), pageRows(hits, request)));
  return { ...ranking, next: pageInfo(hits.length, request).next };
}
