import { boundOf, type Filter, type Measure } from '../../../shared/model/filter.ts';
import type { Folder } from '../../catalog/folders.ts';
import type { ListingReader } from '../../catalog/listing/codec.ts';
import type { Store } from '../../catalog/store.ts';
import { EntryType } from '../../platform/lister.ts';
import { type CloudZone, cloudState } from '../cloud-state.ts';
import { isPackageName } from '../packages.ts';
import { sizeOf } from './contents.ts';
import { newestOf } from './describe-item.ts';
import { kindOfEntry } from './entry-kind.ts';

export type ItemTest = (entry: ListingReader, folder: Folder | undefined, zone: CloudZone | null) => boolean;

export const needsZones = ({ cloud = [] }: Filter): boolean => cloud.length > 0;

/** A size or a time that is not known meets no bound. An ordinary folder has no kind. */
export function itemTest(filter: Filter, size: Measure): ItemTest {
  const [least, most] = [boundOf(filter, 'minSize'), boundOf(filter, 'maxSize')];
  const [before, since] = [boundOf(filter, 'olderThan'), boundOf(filter, 'newerThan')];
  const { kinds = [], cloud = [] } = filter;
  return (entry, folder, zone) =>
    (least === undefined || sizeOf(entry, folder, size) >= least) &&
    (most === undefined || sizeOf(entry, folder, size) <= most) &&
    (before === undefined || newestOf(entry, folder) < before * 1000) &&
    (since === undefined || newestOf(entry, folder) >= since * 1000) &&
    (kinds.length === 0 ||
      ((entry.type !== EntryType.directory || isPackageName(entry.name)) && kinds.includes(kindOfEntry(entry)))) &&
    (cloud.length === 0 || cloud.includes(cloudState(entry, zone || entry.cloud ? entry.name : '', entry.error, zone)));
}

/** Changes when what a filter finds may have. An age such as “2 hours” moves on with the clock. */
export function versionFor(store: Store, { olderThan, newerThan }: Filter): string {
  const minute = olderThan || newerThan ? Math.floor(Date.now() / 60_000) : 0;
  return [store.catalog.revision(), store.state.revision(), minute].join();
}
