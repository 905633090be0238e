import type { Connection } from '../../catalog/connection.ts';
import { type Folder, NO_FOLDER } from '../../catalog/folders.ts';
import { allListings, type FolderChunk } from '../../catalog/listing/all-listings.ts';
import { Outline } from '../../catalog/outline.ts';
import { isWithin, namesBelow } from '../../platform/paths.ts';
import { folderOf } from '../approved-roots.ts';
import { type CloudZone, cloudZone } from '../cloud-state.ts';
import type { View } from './view.ts';

/** Up to here, finding the folders below a place is quicker than passing over all others. */
const FEW_FOLDERS = 5000;
const UNKNOWN = 0;
const OUTSIDE = 1;

/** Folders that have their volume and their cloud zone in common. */
export interface Area {
  view: View;
  zone: CloudZone | null;
}

export const folderAt = ({ chain, place }: View): Folder | undefined => chain[place.names.length - 1];

/** The folder at a view's place, unless that is a file or is shown as one item. */
export function openFolder(view: View): Folder | undefined {
  const folder = folderAt(view);
  return folder && (view.place.path === view.place.root.path || !view.isClosed(folder.name)) ? folder : undefined;
}

/** The folders at and below some places, but not those in a package that is shown as one item. */
export class Reach {
  readonly outline: Outline;
  readonly #views: [View, ...View[]];
  readonly #areas: (Area | undefined)[] = [undefined, undefined];
  /** By folder id, an index into the areas. */
  readonly #known: Uint16Array;
  readonly #syncRoots = new Map<number, number>();

  /** Zones are all `null` unless they are asked for, since finding the sync roots reads their settings. */
  constructor(views: [View, ...View[]], withZones: boolean) {
    this.#views = views;
    this.outline = new Outline(views[0].store.catalog);
    this.#known = new Uint16Array(this.outline.end);
    this.#known[NO_FOLDER] = OUTSIDE;
    for (const view of views) {
      const { path, names, root } = view.place;
      const syncRoots = withZones ? view.syncRoots() : [];
      const addArea = (at: string) => this.#areas.push({ view, zone: cloudZone(at, root.volume, syncRoots) }) - 1;
      const top = openFolder(view);
      if (top) this.#known[top.id] = addArea(path);
      for (const inner of syncRoots.filter((syncRoot) => isWithin(syncRoot.path, path))) {
        const folder = folderOf(view.store, { names: [...names, ...namesBelow(path, inner.path)] });
        if (folder) this.#syncRoots.set(folder.id, addArea(inner.path));
      }
    }
  }

  /** `undefined` if the folder is out of reach. */
  areaOf(folder: number): Area | undefined {
    const known = this.#known;
    if (known[folder] === UNKNOWN) {
      const unknown: number[] = [];
      let above = folder;
      for (; known[above] === UNKNOWN; above = this.outline.parentOf(above)) unknown.push(above);
      let index = known[above] ?? OUTSIDE;
      for (const id of unknown.reverse()) {
        if (index !== OUTSIDE) index = this.#isClosed(id) ? OUTSIDE : (this.#syncRoots.get(id) ?? index);
        known[id] = index;
      }
    }
    return this.#areas[known[folder] ?? OUTSIDE];
  }

  /** Every chunk in reach, among others that `areaOf` tells apart. A large reach takes them from `all`. */
  listings(all = (catalog: Connection) => allListings(catalog)): Iterable<FolderChunk> {
    const tops = this.#views.flatMap((view) => folderAt(view) ?? []);
    const few = tops.reduce((sum, { directories }) => sum + directories, 0) <= FEW_FOLDERS;
    const { catalog } = this.#views[0].store;
    return few
      ? allListings(
          catalog,
          tops.map(({ id }) => id),
        )
      : all(catalog);
  }

  #isClosed(id: number): boolean {
    const name = this.outline.dottedName(id);
    return name !== undefined && this.#views[0].isClosed(name);
  }
}
