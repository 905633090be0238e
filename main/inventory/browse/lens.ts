import { type Filter, isFiltering, type Measure } from '../../../shared/model/filter.ts';
import type { Item } from '../../../shared/model/item.ts';
import type { Folder } from '../../catalog/folders.ts';
import type { ListingReader } from '../../catalog/listing/codec.ts';
import { type CloudZone, cloudZone } from '../cloud-state.ts';
import { type Member, sizeOf } from './contents.ts';
import type { FolderSums } from './folder-sums.ts';
import { type ItemTest, itemTest } from './item-test.ts';
import type { View } from './view.ts';

export interface LensSettings {
  filter?: Filter;
  size: Measure;
}

/** What a list or a map shows of each member, and at what size. */
export class Lens {
  readonly size: Measure;
  readonly sums: FolderSums | undefined;
  /** The same for lenses that show the same. */
  readonly key: string;
  readonly #view: View;
  readonly #test: ItemTest | null;

  /** A filter needs its sums. */
  constructor(view: View, { filter = {}, size }: LensSettings, sums?: FolderSums) {
    this.size = size;
    this.sums = sums;
    this.#view = view;
    this.#test = isFiltering(filter) ? itemTest(filter, size) : null;
    this.key = this.#test ? JSON.stringify([filter, size, sums?.version]) : '';
  }

  zoneAt(path: string): CloudZone | null {
    return cloudZone(path, this.#view.place.root.volume, this.#view.syncRoots());
  }

  /** `null` if it is filtered out, and `NaN` if its size is not known. */
  bytesOf(entry: ListingReader, folder: Folder | undefined, zone: CloudZone | null): number | null {
    if (!this.#test) return sizeOf(entry, folder, this.size);
    if (this.#isSummed(folder)) return this.sums?.files[folder.id] ? (this.sums.bytes[folder.id] as number) : null;
    return this.#test(entry, folder, zone) ? sizeOf(entry, folder, this.size) : null;
  }

  matchingIn({ id }: Folder): Item['matching'] {
    return this.#test ? { files: this.sums?.files[id] ?? 0, bytes: this.sums?.bytes[id] ?? 0 } : undefined;
  }

  /** For a member that is shown. */
  matching({ entry, folder }: Member): Item['matching'] {
    if (!this.#test) return undefined;
    return this.#isSummed(folder)
      ? this.matchingIn(folder)
      : { files: 1, bytes: sizeOf(entry, folder, this.size) || 0 };
  }

  #isSummed(folder: Folder | undefined): folder is Folder {
    return folder !== undefined && !this.#view.isClosed(folder.name);
  }
}
