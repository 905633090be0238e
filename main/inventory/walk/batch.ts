// What a walker has read, packed into a few arrays so that it crosses to another thread without an object for each folder.
import type { ScanError } from '../../../shared/model/coverage.ts';
import { type Chunk, ListingWriter } from '../../catalog/listing/codec.ts';
import { Tally } from '../../catalog/listing/tally.ts';
import type { FreshListing } from '../../catalog/tree/folder-node.ts';

export interface Batch {
  chunks: Uint8Array<ArrayBuffer>;
  records: Float64Array<ArrayBuffer>;
  /** The subfolders' names and the failures' codes, in the order of the records, each ended by a zero. */
  text: string;
  errors: ScanError[];
  /** The files read so far of a folder that the batch ends in the middle of. */
  reading: number;
}

const Mark = { chunk: 0, child: 1, listed: 2, failed: 3 } as const;

export class BatchWriter {
  readonly listing = new ListingWriter();
  #records: number[] = [];
  #text = '';
  #errors: ScanError[] = [];

  endChunk(): void {
    const { listing } = this;
    if (listing.count === 0) return;
    listing.endChunk();
    this.#records.push(Mark.chunk, listing.output.length);
  }

  child(name: string, ownBytes: number): void {
    this.#records.push(Mark.child, ownBytes);
    this.#text += `${name}\0`;
  }

  /** Closes a folder, whose chunks and children are those written since the last. Its children's tickets count up. */
  listed(ticket: number, firstChildTicket: number, ownBytes: number, tally: Tally): void {
    this.endChunk();
    this.#records.push(Mark.listed, ticket, firstChildTicket, ownBytes, tally.files, tally.directories, tally.logical);
    this.#records.push(tally.allocated, tally.reclaimable, tally.cloud, tally.errors);
    this.#records.push(tally.newest, tally.largest, tally.rare, tally.linkedBytes);
  }

  failed(ticket: number, code: string): void {
    this.endChunk();
    this.#records.push(Mark.failed, ticket);
    this.#text += `${code}\0`;
  }

  error(error: ScanError): void {
    this.#errors.push(error);
  }

  /** Only between chunks, so that a folder is cut in the same places on every scan. */
  take(reading = 0): Batch {
    const batch = {
      chunks: this.listing.output.take(),
      records: new Float64Array(this.#records),
      text: this.#text,
      errors: this.#errors,
      reading,
    };
    this.#records.length = 0;
    this.#text = '';
    this.#errors = [];
    return batch;
  }
}

export interface BatchVisitor {
  listed(ticket: number, firstChildTicket: number, listing: FreshListing): void;
  failed(ticket: number, code: string): void;
}

/** Reads one walker's batches in order. A large folder can span many of them. */
export class BatchReader {
  #chunks: Chunk[] = [];
  #childNames: string[] = [];
  #childBytes: number[] = [];

  read({ chunks, records, text }: Batch, visitor: BatchVisitor): void {
    const texts = text.split('\0').values();
    let at = 0;
    const next = () => records[at++] ?? 0;
    let chunkStart = 0;
    while (at < records.length) {
      const mark = next();
      if (mark === Mark.chunk) {
        const chunkEnd = next();
        this.#chunks.push(chunks.subarray(chunkStart, chunkEnd));
        chunkStart = chunkEnd;
      } else if (mark === Mark.child) {
        this.#childBytes.push(next());
        this.#childNames.push(texts.next().value ?? '');
      } else {
        if (mark === Mark.failed) visitor.failed(next(), texts.next().value ?? '');
        else visitor.listed(next(), next(), this.#listing(next));
        this.#chunks = [];
        this.#childNames = [];
        this.#childBytes = [];
      }
    }
    // The batch's memory is given back at the next commit, and an unfinished folder's chunks must outlast that.
    this.#chunks = this.#chunks.map((chunk) => (chunk.buffer === chunks.buffer ? new Uint8Array(chunk) : chunk));
  }

  #listing(next: () => number): FreshListing {
    const ownBytes = next();
    const tally = new Tally();
    tally.files = next();
    tally.directories = next();
    tally.logical = next();
    tally.allocated = next();
    tally.reclaimable = next();
    tally.cloud = next();
    tally.errors = next();
    tally.newest = next();
    tally.largest = next();
    tally.rare = next();
    tally.linkedBytes = next();
    return { chunks: this.#chunks, tally, ownBytes, childNames: this.#childNames, childBytes: this.#childBytes };
  }
}
