import type { Connection, Value } from '../connection.ts';
import { folderById, isListed, NO_FOLDER, subtreeIds } from '../folders.ts';
import { addError, addSkipped, ITSELF, removeGap } from '../gaps.ts';
import { addChange, type StoredChange } from '../history.ts';
import { forEachEntry, type StoredChunk } from '../listing/codec.ts';
import { chunkId, deleteListing, readListing } from '../listing/listings.ts';
import { isHardLink, Sums, Tally } from '../listing/tally.ts';
import { toStored } from '../stored-name.ts';
import { Adjustments } from './adjustments.ts';
import { compareListings } from './compare-listings.ts';
import type { FolderNode } from './folder-node.ts';
import { HardLinkLedger } from './hard-links.ts';

export interface Tree {
  /** The id of the volume's top folder. */
  top: number;
  onCloudMount: boolean;
  /** The number under which changes are filed. Asked for only when there is one. */
  scan(): number;
  /** False when there is no earlier scan for growth to be measured from. */
  recordsGrowth: boolean;
}

/** A subtree to delete. `went` is whether it has left the disk, and not only our sight. */
export interface Dropped {
  id: number;
  went: boolean;
}

/** The tables that have rows for a folder, besides its listing. */
const FOLDER_TABLES = ['gap', 'pending', 'open_scan', 'history', 'change'];

/** Writes one batch of changes to a tree, inside the caller's transaction. */
export class Commit {
  readonly #catalog: Connection;
  readonly #tree: Tree;
  readonly #adjustments: Adjustments;
  readonly #links: HardLinkLedger;
  readonly #listingRows: Value[] = [];
  readonly #sighted = new Set<number>();
  #scanNumber = 0;

  constructor(catalog: Connection, tree: Tree) {
    this.#catalog = catalog;
    this.#tree = tree;
    this.#adjustments = new Adjustments(catalog);
    this.#links = new HardLinkLedger(catalog, tree.top, tree.onCloudMount);
  }

  get #scan(): number {
    this.#scanNumber ||= this.#tree.scan();
    return this.#scanNumber;
  }

  save(changed: FolderNode[], dropped: Dropped[]): void {
    let lastId = this.#catalog.value<number>('SELECT max(id) FROM folder') ?? 0;
    for (const node of changed) {
      node.id ||= ++lastId;
      this.#saveListing(node);
      if (node.hasListing ? !isListed(node) : node.failure === null) this.#noteSight(node.id);
      if (node.failure) addError(this.#catalog, node.id, ITSELF, node.failure);
      else if (node.failure === null) removeGap(this.#catalog, node.id, ITSELF);
    }
    this.#catalog.insertAll('INSERT INTO listing', 3, this.#listingRows);
    this.#saveFolders(changed);

    // Links climb through the folders that are about to go, so those go last.
    const subtrees = dropped.map((subtree) => ({ ...subtree, ids: subtreeIds(this.#catalog, subtree.id) }));
    for (const id of subtrees.flatMap(({ ids }) => ids)) this.#withdrawListing(id);
    this.#links.settle(this.#adjustments);
    for (const subtree of subtrees) this.#deleteSubtree(subtree, subtree.ids);
    this.#adjustments.apply((folder, bytes) => this.#noteChange({ folder, kind: 'total', name: '', bytes }));
  }

  #saveListing(node: FolderNode): void {
    if (!node.listing) return;
    const { id } = node;
    const { tally, chunks } = node.listing;
    let firstSeen: StoredChunk['firstSeen'][] | undefined;
    if (node.hasListing) {
      const old = this.#withdrawListing(id);
      node.add(old.tally, -1);
      if (isListed(node)) {
        const comparison = compareListings(old.chunks, chunks, this.#scan);
        firstSeen = comparison.firstSeen;
        if (comparison.sightChanged) this.#noteSight(id);
        for (const change of comparison.changes) this.#noteChange({ folder: id, ...change });
      }
    }
    node.add(tally);
    node.newest = tally.newest;
    let index = 0;
    for (const chunk of chunks) this.#listingRows.push(chunkId(id, index++), firstSeen?.shift() ?? this.#scan, chunk);
    if (tally.rare === 0) return;
    forEachEntry(chunks, (entry) => {
      if (entry.skipped !== null) addSkipped(this.#catalog, id, entry.name, entry.skipped);
      else if (entry.error !== null) addError(this.#catalog, id, entry.name, entry.error);
      else if (isHardLink(entry, null)) this.#links.add(entry, id);
    });
  }

  /** Deletes a stored listing with the rows that came of it, and gives what it held. */
  #withdrawListing(folder: number): { chunks: StoredChunk[]; tally: Tally } {
    const chunks = readListing(this.#catalog, folder);
    const tally = new Tally();
    forEachEntry(chunks, (entry) => {
      tally.count(entry, entry.skipped, this.#tree.onCloudMount);
      if (entry.skipped !== null || entry.error !== null) removeGap(this.#catalog, folder, entry.name);
      else if (isHardLink(entry, null)) this.#links.remove(entry, folder);
    });
    deleteListing(this.#catalog, folder);
    return { chunks, tally };
  }

  /** New folders are summed in memory and inserted with their totals; stored ones are adjusted. */
  #saveFolders(changed: FolderNode[]): void {
    for (let index = changed.length - 1; index >= 0; index--) {
      const node = changed[index];
      if (node?.parent) node.parent.add(node).newest = Math.max(node.parent.newest, node.newest);
    }
    const rows: Value[] = [];
    for (const node of changed) {
      const { id, parent, state, ownBytes, listing } = node;
      const ownNewest = listing?.tally.newest ?? null;
      const largest = listing?.tally.largest ?? null;
      if (parent) {
        rows.push(id, parent.id, toStored(node.name), state, ownBytes, ownNewest ?? 0, largest ?? 0, node.newest);
        rows.push(
          node.files,
          node.directories,
          node.logical,
          node.allocated,
          node.reclaimable,
          node.cloud,
          node.errors,
        );
        continue;
      }
      this.#catalog.run(
        `UPDATE folder SET state = ?, own_bytes = ?, own_newest = coalesce(?, own_newest), largest = coalesce(?, largest)
         WHERE id = ?`,
        ...[state, ownBytes, ownNewest, largest, id],
      );
      this.#adjustments.raise(id, node, node.newest, node.hasListing && listing !== null);
    }
    this.#catalog.insertAll('INSERT INTO folder', 15, rows);
  }

  #deleteSubtree({ id, went }: Dropped, ids: number[]): void {
    const folder = folderById(this.#catalog, id);
    if (!folder) return;
    // The ledger has already taken the hard links' part out of the folders above.
    const rest = new Sums().add(folder, -1).add(this.#adjustments.at(id), -1);
    this.#adjustments.raise(folder.parent, rest, 0, true);
    if (went) this.#noteChange({ folder: folder.parent, kind: 'went', name: folder.name, bytes: -folder.allocated });
    else this.#noteSight(folder.parent);
    const list = JSON.stringify(ids);
    for (const table of FOLDER_TABLES) {
      this.#catalog.run(`DELETE FROM ${table} WHERE folder IN (SELECT value FROM json_each(?))`, list);
    }
    this.#catalog.run('DELETE FROM folder WHERE id IN (SELECT value FROM json_each(?))', list);
  }

  #noteSight(folder: number): void {
    for (let id = folder; id !== NO_FOLDER && !this.#sighted.has(id); id = this.#adjustments.parentOf(id)) {
      this.#sighted.add(id);
      this.#noteChange({ folder: id, kind: 'sight', name: '', bytes: 0 });
    }
  }

  #noteChange(change: StoredChange): void {
    if (this.#tree.recordsGrowth) addChange(this.#catalog, this.#scan, change);
  }
}
