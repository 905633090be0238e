import { sep } from 'node:path';
import { StowageError } from '../../../shared/failure.ts';
import type { SkipReason } from '../../../shared/model/coverage.ts';
import { decodeName, encodeName } from '../../../shared/names.ts';
import type { Connection } from '../../catalog/connection.ts';
import { beginImport, type Source, showImport } from '../../catalog/imports.ts';
import { CHUNK_ENTRIES, type Chunk, ListingWriter } from '../../catalog/listing/codec.ts';
import { Tally } from '../../catalog/listing/tally.ts';
import { FolderNode } from '../../catalog/tree/folder-node.ts';
import { TreeWriter } from '../../catalog/tree/tree-writer.ts';
import { EntryType, type RawEntry } from '../../platform/lister.ts';
import { checkLimit } from './limits.ts';

const ENTRIES_PER_COMMIT = 20_000;
const NOT_A_NAME = /^\.{0,2}$|[/\0]/;

/** One entry of a file, in the order of a walk that goes deep first. A folder's `error` is about listing it. */
export interface Incoming {
  /** 1 for what is directly in the top. */
  depth: number;
  name: string;
  entry: RawEntry;
  skipped: SkipReason | null;
  /** Equal for the names of one file. */
  identity: string | null;
}

interface OpenFolder {
  node: FolderNode;
  ownBytes: number;
  error: string | null;
  names: Set<string>;
  chunks: Chunk[];
  tally: Tally;
  listing: ListingWriter;
}

interface Tree {
  writer: TreeWriter;
  onCloudMount: boolean;
  /** A file can span devices and the catalog knows a tree's files by inode, so linked files are numbered anew. */
  inodes: Map<string, number>;
}

/** Turns the entries of one file into trees, holding only the folders on the way to the latest. */
export class ImportWriter {
  readonly file: string;
  entries = 0;
  readonly #catalog: Connection;
  readonly #ids: number[] = [];
  readonly #open: OpenFolder[] = [];
  /** One for each depth, since making one costs more than most folders do. */
  readonly #listings: ListingWriter[] = [];
  #tree: Tree | undefined;

  constructor(catalog: Connection, file: string) {
    this.#catalog = catalog;
    this.file = file;
  }

  /** The entry that is being read, for an error to name. */
  get where(): { file: string; entry: number } {
    return { file: this.file, entry: this.entries + 1 };
  }

  beginTree(source: Omit<Source, 'file'>, top: RawEntry): void {
    this.#endTree();
    checkLimit('trees', this.#ids.length + 1, this.file);
    if (source.path === '' || source.path.includes('\0')) throw this.#badName();
    const { id, top: row } = beginImport(this.#catalog, { ...source, path: respelled(source.path), file: this.file });
    this.#ids.push(id);
    const onCloudMount = source.cloudMount !== null;
    const tree = { top: row.id, onCloudMount, scan: () => 0, recordsGrowth: false };
    const writer = new TreeWriter(this.#catalog, tree, { roots: new Set(), above: new Set() });
    this.#tree = { writer, onCloudMount, inodes: new Map() };
    this.#enter(FolderNode.stored(row, row.name), top.allocated, top.error);
    this.entries++;
  }

  add({ depth, name: given, entry, skipped, identity }: Incoming): void {
    const tree = this.#tree;
    const parent = this.#open[depth - 1];
    if (!tree || !parent) throw new StowageError('import-damaged', this.where);
    this.#leaveTo(depth);
    checkLimit('entries', this.entries + 1, this.file);
    checkLimit('entriesInFolder', parent.names.size + 1, this.file);
    checkLimit('depth', depth, this.file);

    const name = this.#claimName(parent, given);
    entry.names = name.isWellFormed() ? Buffer.from(name) : encodeName(name);
    entry.nameLength = entry.names.length;
    checkLimit('nameBytes', Math.max(entry.nameLength, entry.linkTarget?.length ?? 0), this.file);
    if (entry.type === EntryType.directory && skipped === null) {
      this.#enter(tree.writer.begin(parent.node, name, entry.allocated), entry.allocated, entry.error);
      entry.error = null;
    } else if (entry.links > 1) {
      const key = identity ?? `#${this.entries}`;
      entry.inodeLow = tree.inodes.get(key) ?? tree.inodes.size + 1;
      tree.inodes.set(key, entry.inodeLow);
    }
    parent.listing.add(entry, skipped);
    parent.tally.count(entry, skipped, tree.onCloudMount);
    if (parent.listing.count === CHUNK_ENTRIES) endChunk(parent);
    if (++this.entries % ENTRIES_PER_COMMIT === 0) tree.writer.commit();
  }

  /** Shows all the trees at once, and gives their ids. */
  finish(): number[] {
    this.#endTree();
    this.#catalog.write(() => {
      for (const id of this.#ids) showImport(this.#catalog, id, true);
    });
    return this.#ids;
  }

  /** gdu writes every stray byte as U+FFFD, so two names in a folder can arrive as one. */
  #claimName({ names }: OpenFolder, given: string): string {
    if (NOT_A_NAME.test(given)) throw this.#badName();
    // On Windows, a backslash in another system's name would split its path.
    const plain = respelled(given).replaceAll(sep, '\uff3c');
    let name = plain;
    for (let number = names.size + 1; names.has(name); number++) name = `${plain} (${number})`;
    names.add(name);
    return name;
  }

  #badName(): StowageError {
    return new StowageError('import-bad-field', { ...this.where, field: 'name' });
  }

  #enter(node: FolderNode, ownBytes: number, error: string | null): void {
    const listing = this.#listings[this.#open.length] ?? new ListingWriter();
    this.#listings[this.#open.length] = listing;
    this.#open.push({ node, ownBytes, error, names: new Set(), chunks: [], tally: new Tally(), listing });
  }

  #leaveTo(depth: number): void {
    while (this.#open.length > depth) {
      const folder = this.#open.pop() as OpenFolder;
      const { node, ownBytes, error, chunks, tally } = folder;
      if (folder.listing.count > 0) endChunk(folder);
      this.#tree?.writer.end(node, error !== null && chunks.length === 0 ? null : { chunks, tally }, ownBytes, error);
    }
  }

  #endTree(): void {
    this.#leaveTo(0);
    this.#tree?.writer.commit();
  }
}

/** Escaped bytes that together are a character become it, so that a name has one spelling. */
const respelled = (name: string) => (name.isWellFormed() ? name : decodeName(encodeName(name)));

function endChunk({ listing, chunks }: OpenFolder): void {
  listing.endChunk();
  chunks.push(listing.output.take());
}

/** Reads one format, a piece of the file at a time. */
export interface FormatReader {
  write(piece: Buffer): void;
  /** Throws if the file stopped short. */
  end(): void;
}
