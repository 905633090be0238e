import { EntryType } from '../../platform/lister.ts';
import { errorKind } from '../../platform/system-error.ts';
import type { Connection } from '../connection.ts';
import { FolderState } from '../folders.ts';
import { failureOf } from '../gaps.ts';
import { forEachEntry } from '../listing/codec.ts';
import { listingEquals } from '../listing/listings.ts';
import { Tally } from '../listing/tally.ts';
import { clearPending, markPending } from '../pending.ts';
import { fromStored, type StoredName } from '../stored-name.ts';
import { Commit, type Dropped, type Tree } from './commit.ts';
import { FolderNode, type FreshListing, type Listing } from './folder-node.ts';

/** The approved roots in a tree, and the folders above them. They outlast an outer root that forgets their place. */
export interface Kept {
  roots: Set<number>;
  above: Set<number>;
}

const NO_CHILDREN: FolderNode[] = [];
const NOTHING = { chunks: [], tally: new Tally() };

/**
 * Brings one volume's tree in line with what is read from the disk. It gathers changes in memory and commits them
 * together, so that at every commit each total is the sum of its parts and the pending folders are all that is left.
 * The caller holds the volume's lock.
 */
export class TreeWriter {
  readonly #catalog: Connection;
  readonly #tree: Tree;
  readonly #kept: Kept;
  /** Parents come before their new children. */
  #changed: FolderNode[] = [];
  #dropped: Dropped[] = [];
  #announced: FolderNode[] = [];
  #finished: number[] = [];

  constructor(catalog: Connection, tree: Tree, kept: Kept) {
    this.#catalog = catalog;
    this.#tree = tree;
    this.#kept = kept;
  }

  /** Takes a folder's listing, and gives a node for each of its subfolders, in order. */
  record(node: FolderNode, listing: FreshListing): FolderNode[] {
    const { childNames, childBytes } = listing;
    const same = node.hasListing && listingEquals(this.#catalog, node.id, listing.chunks);
    if (!same) this.#change(node).setListing(listing);
    if (!Number.isNaN(listing.ownBytes)) this.#setOwnBytes(node, listing.ownBytes);
    this.#conclude(node, FolderState.listed, null);
    if (childNames.length === 0 && (same || node.id === 0)) return NO_CHILDREN;

    const known = node.id === 0 ? null : this.#storedChildren(node);
    const children = childNames.map((name, index) => {
      const child = known?.get(name) ?? this.#create(node, name);
      known?.delete(name);
      this.#setOwnBytes(child, childBytes[index] ?? 0);
      return child;
    });
    if (known?.size && !same) this.#dropChildren(node, known, listing);
    return children;
  }

  /** For a new tree that is told depth first: a subfolder, before its parent's listing is whole. */
  begin(parent: FolderNode, name: string, ownBytes: number): FolderNode {
    const node = this.#create(parent, name);
    this.#setOwnBytes(node, ownBytes);
    return node;
  }

  /** Ends a folder of such a tree. One that failed can have a part of its listing, or none. */
  end(node: FolderNode, listing: Listing | null, ownBytes: number, failure: string | null): void {
    if (listing) this.#change(node).setListing(listing);
    this.#setOwnBytes(node, ownBytes);
    this.#conclude(node, (listing ? FolderState.listed : 0) | (failure ? FolderState.failed : 0), failure);
  }

  /** Notes that these folders are still to be listed, so that a scan which stops can be resumed. */
  expect(nodes: FolderNode[]): void {
    for (const node of nodes) {
      node.turn = 'waiting';
      this.#announced.push(node);
    }
  }

  fail(node: FolderNode, code: string): void {
    // A folder that we may no longer read loses its entries, as in a fresh scan. Other errors leave them as older data.
    const closed = ['permission-denied', 'inaccessible-placeholder'].includes(errorKind(code));
    if (closed) this.#empty(node);
    this.#conclude(node, (node.state & FolderState.listed) | FolderState.failed, code);
  }

  /** Takes a folder out of the catalog, but for the roots inside it. */
  forget(node: FolderNode): void {
    if (this.#kept.roots.has(node.id)) return;
    if (!this.#kept.above.has(node.id)) {
      this.#dropped.push({ id: node.id, went: false });
      return;
    }
    this.#empty(node);
    this.#setOwnBytes(node, 0);
    this.#conclude(node, FolderState.unlisted, null);
    this.#finished.push(node.id);
  }

  get hasChanges(): boolean {
    return this.#changed.length + this.#dropped.length > 0;
  }

  commit(): void {
    const waiting = this.#announced.filter((node) => node.turn === 'waiting');
    this.#catalog.write(() => {
      new Commit(this.#catalog, this.#tree).save(this.#changed, this.#dropped);
      clearPending(this.#catalog, this.#finished);
      markPending(
        this.#catalog,
        waiting.map((node) => node.id),
      );
    });
    for (const node of this.#changed) node.settle();
    for (const node of waiting) node.turn = 'pending';
    this.#changed = [];
    this.#dropped = [];
    this.#announced = [];
    this.#finished = [];
  }

  #change(node: FolderNode): FolderNode {
    if (!node.changed) this.#changed.push(node);
    node.changed = true;
    return node;
  }

  #create(parent: FolderNode, name: string): FolderNode {
    this.#change(parent);
    const node = this.#change(new FolderNode(parent, name));
    node.directories = 1;
    return node;
  }

  #setOwnBytes(node: FolderNode, bytes: number): void {
    if (bytes !== node.ownBytes) this.#change(node).setOwnBytes(bytes);
  }

  #conclude(node: FolderNode, state: number, failure: string | null): void {
    const stored = node.state & FolderState.failed ? failureOf(this.#catalog, node.id) : null;
    if (failure !== stored) {
      this.#change(node).failure = failure;
      node.errors += Number(failure !== null) - Number(stored !== null);
    }
    if (state !== node.state) this.#change(node).state = state;
    // A root inside another may be pending in its own right when the outer walk reaches it.
    if (node.turn === 'pending' || this.#kept.roots.has(node.id)) this.#finished.push(node.id);
    node.turn = 'none';
  }

  #empty(node: FolderNode): void {
    if (node.id === 0) return;
    if (node.hasListing) {
      this.#change(node).setListing(NOTHING);
      node.state &= ~FolderState.listed;
    }
    for (const child of this.#storedChildren(node).values()) this.forget(child);
  }

  #dropChildren(parent: FolderNode, missing: Map<string, FolderNode>, listing: FreshListing): void {
    // A folder that is now skipped or unreadable is still there.
    forEachEntry(listing.tally.rare > 0 ? listing.chunks : [], (entry) => {
      const child = entry.type === EntryType.directory && missing.get(entry.name);
      if (!child) return;
      missing.delete(child.name);
      this.forget(child);
    });
    for (const { id } of missing.values()) this.#dropped.push({ id, went: parent.hasListing });
  }

  #storedChildren(parent: FolderNode): Map<string, FolderNode> {
    const sql = 'SELECT id, name, state, own_bytes AS ownBytes FROM folder WHERE parent = ?';
    const children = new Map<string, FolderNode>();
    for (const row of this.#catalog.rows<{ id: number; name: StoredName; state: number; ownBytes: number }>(
      sql,
      parent.id,
    )) {
      const name = fromStored(row.name);
      children.set(name, FolderNode.stored(row, name));
    }
    return children;
  }
}
