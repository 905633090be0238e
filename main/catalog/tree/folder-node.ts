import { FolderState } from '../folders.ts';
import type { Chunk } from '../listing/codec.ts';
import { Sums, type Tally } from '../listing/tally.ts';

/** A folder as it was just read from the disk. */
export interface FreshListing {
  chunks: Chunk[];
  tally: Tally;
  /** The blocks of the folder's own index, where they were read again; else `NaN`. */
  ownBytes: number;
  /** The subfolders to enter, and the blocks of each one's index. */
  childNames: string[];
  childBytes: ArrayLike<number>;
}

/** A folder that is being scanned, with what has happened to it since the last commit. Its sums are that change. */
export class FolderNode extends Sums {
  /** 0 until it has a row. */
  id = 0;
  state: number = FolderState.unlisted;
  ownBytes = 0;
  newest = 0;
  /** The listing to store in place of the old one; `null` to leave that be. */
  listing: Pick<FreshListing, 'chunks' | 'tally'> | null = null;
  /** Whether the catalog holds a listing for it. */
  hasListing = false;
  /** The error to store; `null` to clear the stored one, and `undefined` to leave it. */
  failure: string | null | undefined = undefined;
  changed = false;
  /** `waiting` to be listed; `pending` once the catalog knows that too. */
  turn: 'none' | 'waiting' | 'pending' = 'none';
  readonly name: string;
  /** Only kept while it has no row. */
  parent: FolderNode | null;

  constructor(parent: FolderNode | null, name: string) {
    super();
    this.parent = parent;
    this.name = name;
  }

  static stored(row: { id: number; state: number; ownBytes: number }, name: string): FolderNode {
    const node = new FolderNode(null, name);
    node.id = row.id;
    node.state = row.state;
    node.ownBytes = row.ownBytes;
    node.hasListing = (row.state & FolderState.listed) !== 0;
    return node;
  }

  setOwnBytes(bytes: number): void {
    this.allocated += bytes - this.ownBytes;
    this.reclaimable += bytes - this.ownBytes;
    this.ownBytes = bytes;
  }

  /** Called once its changes are in the catalog. */
  settle(): void {
    this.add(this, -1);
    this.hasListing = (this.state & FolderState.listed) !== 0;
    this.listing = this.parent = null;
    this.failure = undefined;
    this.changed = false;
  }
}
