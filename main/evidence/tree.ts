// The catalog as detectors see it: things with names, parents and neighbours. Nothing here touches the disk.
import type { SkipReason } from '../../shared/model/coverage.ts';
import { decodeName } from '../../shared/names.ts';
import type { Connection } from '../catalog/connection.ts';
import { type Folder, inherited, subfolder } from '../catalog/folders.ts';
import { forEachEntry, inodeOf, type ListingReader, namesEnd, type StoredChunk } from '../catalog/listing/codec.ts';
import { findEntry, readListing } from '../catalog/listing/listings.ts';
import type { Store } from '../catalog/store.ts';
import { type ApprovedRoot, folderOf } from '../inventory/approved-roots.ts';
import { CloudMark, EntryType, type RawEntry } from '../platform/lister.ts';
import { once } from '../platform/once.ts';
import { childPath, innermost, isWithin, namesBelow } from '../platform/paths.ts';

export interface Entry
  extends Pick<RawEntry, 'type' | 'logical' | 'allocated' | 'links' | 'modified' | 'accessed' | 'error'> {
  name: string;
  inode: number | bigint;
  isPlaceholder: boolean;
  skipped: SkipReason | null;
  linkTarget: string | null;
}

/** A whole name, or an expression that a name must match. */
export type Pattern = string | RegExp;

export const matches = (pattern: Pattern, name: string): boolean =>
  typeof pattern === 'string' ? pattern === name : pattern.test(name);

const STUB = /^\.(.+)\.icloud$|^(.+)\.(?:next|own)cloud$/s;
/** Up to this many names are searched for, before a listing is unpacked whole. */
const SEARCHES = 2;

function toEntry(reader: ListingReader): Entry {
  const { name, type, logical, allocated, links, modified, accessed, error, skipped } = reader;
  const isPlaceholder = reader.cloud === CloudMark.placeholder;
  const linkTarget = reader.linkTarget && decodeName(reader.linkTarget);
  const inode = inodeOf(reader);
  return {
    name,
    type,
    logical,
    allocated,
    links,
    modified,
    accessed,
    error,
    skipped,
    inode,
    isPlaceholder,
    linkTarget,
  };
}

/** A file or folder in the catalog. */
export class Spot {
  readonly #catalog: Connection;
  readonly #children = new Map<string, Spot>();
  #entries: Map<string, Entry> | undefined;
  #listing: StoredChunk[] | undefined;
  #searches = 0;
  readonly root: ApprovedRoot;
  readonly parent: Spot | null;
  readonly name: string;
  readonly path: string;
  readonly folder: Folder | undefined;
  /** What its parent's listing says of it. The top of a root has none. */
  readonly entry = once((): Entry | undefined => (this.parent ? this.parent.#entryNamed(this.name) : undefined));

  constructor(catalog: Connection, root: ApprovedRoot, parent: Spot | null, name: string, folder: Folder | undefined) {
    this.#catalog = catalog;
    this.root = root;
    this.parent = parent;
    this.name = name;
    this.path = parent ? childPath(parent.path, name) : root.path;
    this.folder = folder;
  }

  /** What is directly in it. A cloud stub is filed under the name that it stands for. */
  get entries(): Map<string, Entry> {
    if (this.#entries) return this.#entries;
    const entries = new Map<string, Entry>();
    forEachEntry(this.#packed(), (reader) => {
      const entry = toEntry(reader);
      const stub = entry.isPlaceholder ? STUB.exec(entry.name) : null;
      if (stub) entries.set(stub[1] ?? stub[2] ?? '', entry);
      else entries.set(entry.name, entry);
    });
    this.#entries = entries;
    this.#listing = undefined;
    return entries;
  }

  #packed(): StoredChunk[] {
    this.#listing ??= this.folder ? readListing(this.#catalog, this.folder.id) : [];
    return this.#listing;
  }

  /** Most names that are asked for are missing, which the packed bytes show without an object for each entry. */
  #mayHold(pattern: Pattern): boolean {
    if (this.#entries || typeof pattern !== 'string' || !pattern.isWellFormed()) return true;
    return this.#packed().some(({ chunk }) =>
      Buffer.from(chunk.buffer, chunk.byteOffset, namesEnd(chunk)).includes(pattern),
    );
  }

  #entryNamed(name: string): Entry | undefined {
    const isQuick = !STUB.test(name) && (this.#entries || this.#listing || this.#searches++ >= SEARCHES);
    if (isQuick) return this.entries.get(name);
    const reader = this.folder && findEntry(this.#catalog, this.folder.id, name);
    return reader && toEntry(reader);
  }

  child(name: string): Spot | undefined {
    const known = this.#children.get(name);
    if (known || !this.folder) return known;
    const child = new Spot(this.#catalog, this.root, this, name, subfolder(this.#catalog, this.folder.id, name));
    if (!child.folder && !child.entry()) return undefined;
    this.#children.set(name, child);
    return child;
  }

  children(): Spot[] {
    return [...this.entries.keys()].flatMap((name) => this.child(name) ?? []);
  }

  /** The name of an ordinary file directly in it that matches, trying the patterns in order. */
  file(...patterns: Pattern[]): string | undefined {
    return this.#find(patterns, EntryType.file);
  }

  subfolder(...patterns: Pattern[]): string | undefined {
    return this.#find(patterns, EntryType.directory);
  }

  #find(patterns: Pattern[], type: EntryType): string | undefined {
    if (!patterns.some((pattern) => this.#mayHold(pattern))) return undefined;
    const { entries } = this;
    for (const pattern of patterns) {
      for (const name of typeof pattern === 'string' ? [pattern] : entries.keys()) {
        if (matches(pattern, name) && entries.get(name)?.type === type) return name;
      }
    }
    return undefined;
  }

  /** The nearest of itself and the folders above it, within the root, that passes. */
  closest(test: (spot: Spot) => unknown): Spot | undefined {
    for (let spot: Spot | null = this; spot; spot = spot.parent) if (test(spot)) return spot;
    return undefined;
  }
}

/** Remembers what it has read, so it is only good for as long as the catalog stays the same. */
export class Tree {
  readonly catalog: Connection;
  /** The roots that are not inside another on their volume. */
  readonly tops: Spot[];
  readonly byId: (folder: number) => Spot | undefined;

  constructor(store: Store, roots: ApprovedRoot[]) {
    this.catalog = store.catalog;
    const isInner = (root: ApprovedRoot) =>
      roots.some((other) => other !== root && other.volume.key === root.volume.key && isWithin(root.path, other.path));
    this.tops = roots
      .filter((root) => !isInner(root))
      .map((root) => new Spot(store.catalog, root, null, root.names.at(-1) ?? '', folderOf(store, root)));
    const known = this.tops.flatMap((top): [number, Spot][] => (top.folder ? [[top.folder.id, top]] : []));
    this.byId = inherited(store.catalog, known, (parent, name) => parent.child(name));
  }

  holds(path: string): boolean {
    return innermost(this.tops, path) !== undefined;
  }

  at(path: string): Spot | undefined {
    const top = innermost(this.tops, path);
    return top && namesBelow(top.path, path).reduce<Spot | undefined>((spot, name) => spot?.child(name), top);
  }

  /** Every folder with one of these names, in one pass over an index. */
  foldersNamed(names: string[]): Spot[] {
    const sql = 'SELECT id FROM folder WHERE name IN (SELECT value FROM json_each(?))';
    return this.catalog.column<number>(sql, JSON.stringify(names)).flatMap((id) => this.byId(id) ?? []);
  }
}

/** Works something out once for each spot. */
export function perSpot<Value>(work: (spot: Spot) => Value): (spot: Spot) => Value {
  const answers = new WeakMap<Spot, Value>();
  return (spot) => {
    if (!answers.has(spot)) answers.set(spot, work(spot));
    return answers.get(spot) as Value;
  };
}
