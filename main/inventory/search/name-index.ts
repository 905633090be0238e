import { decodeName } from '../../../shared/names.ts';
import type { Connection } from '../../catalog/connection.ts';
import { allListings, type FolderChunk } from '../../catalog/listing/all-listings.ts';
import { namesEnd } from '../../catalog/listing/codec.ts';
import { foldName } from '../browse/name-order.ts';

const FOLDERS_PER_BLOCK = 256;
/** Three bytes give their low five bits each, which are the same for both cases of a letter. */
const TRIPLES = 2 ** 15;

/** Sets a bit for every three bytes in a row. Gives all the bits of the bytes together. */
function mark(signature: Int32Array, bytes: Uint8Array, end: number): number {
  let triple = 0;
  let bits = 0;
  for (let at = 0; at < end; at++) {
    const byte = bytes[at] as number;
    bits |= byte;
    triple = ((triple << 5) | (byte & 31)) & (TRIPLES - 1);
    if (at > 1) (signature[triple >> 5] as number) |= 1 << (triple & 31);
  }
  return bits;
}

function markText(signature: Int32Array, text: string): void {
  const bytes = Buffer.from(text);
  mark(signature, bytes, bytes.length);
}

const newSignature = () => new Int32Array(TRIPLES / 32);

/**
 * For each block of folders, which runs of three letters are in its names: 16 bytes for each folder. Searches fill it
 * in as they pass, and later ones read only the blocks that have all the runs of their text.
 */
export class NameIndex {
  readonly #catalog: Connection;
  readonly #signatures: (Int32Array | undefined)[] = [];

  constructor(catalog: Connection) {
    this.#catalog = catalog;
  }

  /** The chunks that may have a name with all these pieces in it, for folder ids below `end`. */
  *listings(pieces: string[], end: number): Generator<FolderChunk> {
    const needed = newSignature();
    for (const piece of pieces) markText(needed, piece);
    const words = [...needed.entries()].filter(([, bits]) => bits !== 0);
    for (let block = 0; block * FOLDERS_PER_BLOCK < end; block++) {
      const known = this.#signatures[block];
      if (known && words.some(([word, bits]) => ((known[word] as number) & bits) !== bits)) continue;
      const signature = known ?? newSignature();
      const first = block * FOLDERS_PER_BLOCK;
      for (const stored of allListings(this.#catalog, undefined, [first, first + FOLDERS_PER_BLOCK])) {
        const { chunk } = stored;
        if (!known && mark(signature, chunk, namesEnd(chunk)) >= 0x80) {
          markText(signature, foldName(decodeName(chunk.subarray(0, namesEnd(chunk)))));
        }
        yield stored;
      }
      this.#signatures[block] = signature;
    }
  }
}

const remembered = new WeakMap<Connection, { revision: string; index: NameIndex }>();

/** Any change to the catalog starts a new one. */
export function nameIndexOf(catalog: Connection): NameIndex {
  const revision = catalog.revision();
  const last = remembered.get(catalog);
  const index = last?.revision === revision ? last.index : new NameIndex(catalog);
  remembered.set(catalog, { revision, index });
  return index;
}
