// The packed form of a folder's entries. No other file knows its layout.
import { SKIP_REASONS, type SkipReason } from '../../../shared/model/coverage.ts';
import { decodeName } from '../../../shared/names.ts';
import { type CloudMark, type EntryType, RawEntry } from '../../platform/lister.ts';
import { ByteReader, ByteWriter, isExact, LONGEST_NUMBER } from './varint.ts';

export const CHUNK_ENTRIES = 1024;

/** Up to `CHUNK_ENTRIES` entries. Two chunks describe the same files if their names and facts are equal. */
export interface Chunk {
  /** Each name followed by a zero byte, so that a search is one pass over bytes. */
  names: Uint8Array;
  /** For each entry: flags, length, blocks, links, inode, three times, link target and error, less what flags imply. */
  facts: Uint8Array;
  /** Access times in seconds, kept apart because reading a file is no change. */
  accessed: Uint8Array;
}

export interface StoredChunk extends Chunk {
  /** The scan that first saw each entry: one number if it is the same for all. */
  firstSeen: number | Uint8Array;
}

// The common flags fit the first byte.
const TYPE_MASK = 0b11;
const ODD_BLOCKS = 1 << 2;
const ODD_LINKS = 1 << 3;
const HAS_TARGET = 1 << 4;
const CLOUD_SHIFT = 5;
const HIDDEN = 1 << 7;
const NEW_INODE_HIGH = 1 << 8;
const HAS_ERROR = 1 << 9;
const SKIP_SHIFT = 10;
const NUMBERS_PER_ENTRY = 11;

const usualBlocks = (logical: number) => Math.ceil(logical / 4096) * 4096;

/** Numbers are stored as differences from the entry before, starting afresh in each chunk. */
class Previous {
  inodeLow = 0;
  inodeHigh = 0;
  modified = 0;
  changed = 0;
  accessed = 0;

  follow(entry: RawEntry, accessed: number): void {
    this.inodeLow = entry.inodeLow;
    this.inodeHigh = entry.inodeHigh;
    if (isExact(entry.modified)) this.modified = entry.modified;
    if (isExact(entry.changed)) this.changed = entry.changed;
    if (isExact(accessed)) this.accessed = accessed;
  }

  clear(): void {
    this.inodeLow = this.inodeHigh = this.modified = this.changed = this.accessed = 0;
  }
}

/** Writes chunks end to end into three buffers. The caller notes where each ends, and cuts them apart. */
export class ListingWriter {
  readonly names = new ByteWriter();
  readonly facts = new ByteWriter();
  readonly accessed = new ByteWriter();
  readonly #previous = new Previous();
  /** The entries in the chunk being written. */
  count = 0;

  add(entry: RawEntry, skipped: SkipReason | null): void {
    const { names, facts, accessed } = this;
    const previous = this.#previous;
    names.makeRoom(entry.nameLength + 1);
    names.copy(entry.names, entry.nameStart, entry.nameLength);
    names.bytes[names.length++] = 0;

    let flags = entry.type | (entry.cloud << CLOUD_SHIFT);
    if (entry.allocated !== usualBlocks(entry.logical)) flags |= ODD_BLOCKS;
    if (entry.links !== 1) flags |= ODD_LINKS;
    if (entry.linkTarget !== null) flags |= HAS_TARGET;
    if (entry.hidden) flags |= HIDDEN;
    if (entry.inodeHigh !== previous.inodeHigh) flags |= NEW_INODE_HIGH;
    if (entry.error !== null) flags |= HAS_ERROR;
    if (skipped !== null) flags |= (SKIP_REASONS.indexOf(skipped) + 1) << SKIP_SHIFT;

    facts.makeRoom(NUMBERS_PER_ENTRY * LONGEST_NUMBER);
    facts.unsigned(flags);
    facts.near(entry.logical, 0);
    if (flags & ODD_BLOCKS) facts.unsigned(entry.allocated);
    if (flags & ODD_LINKS) facts.unsigned(entry.links);
    if (flags & NEW_INODE_HIGH) facts.unsigned(entry.inodeHigh);
    facts.near(entry.inodeLow, previous.inodeLow);
    facts.near(entry.modified, previous.modified);
    facts.near(entry.changed, previous.changed);
    const accessedSeconds = Math.floor(entry.accessed / 1e6);
    accessed.makeRoom(LONGEST_NUMBER);
    accessed.near(accessedSeconds, previous.accessed);
    previous.follow(entry, accessedSeconds);
    facts.near(entry.created, previous.changed);
    if (entry.linkTarget !== null) this.#addBytes(entry.linkTarget);
    if (entry.error !== null) this.#addBytes(Buffer.from(entry.error));
    this.count++;
  }

  #addBytes(bytes: Uint8Array): void {
    this.facts.makeRoom(LONGEST_NUMBER + bytes.length);
    this.facts.unsigned(bytes.length);
    this.facts.copy(bytes, 0, bytes.length);
  }

  endChunk(): void {
    this.#previous.clear();
    this.count = 0;
  }
}

export function packFirstSeen(scans: number[]): StoredChunk['firstSeen'] {
  const [first = 0] = scans;
  if (scans.every((scan) => scan === first)) return first;
  const packed = new ByteWriter();
  packed.makeRoom(scans.length * LONGEST_NUMBER);
  for (const scan of scans) packed.unsigned(scan);
  return packed.take();
}

/** Walks through a chunk, becoming each of its entries in turn. A `logical` of `NaN` is a size that is not known. */
export class ListingReader extends RawEntry {
  skipped: SkipReason | null = null;
  firstSeen = 0;
  readonly #facts: ByteReader;
  readonly #accessed: ByteReader;
  readonly #firstSeen: ByteReader | null = null;
  readonly #previous = new Previous();

  constructor({ names, facts, accessed, firstSeen = 0 }: Chunk & Partial<StoredChunk>) {
    super();
    this.names = names;
    this.nameLength = -1;
    this.#facts = new ByteReader(facts);
    this.#accessed = new ByteReader(accessed);
    if (typeof firstSeen === 'number') this.firstSeen = firstSeen;
    else this.#firstSeen = new ByteReader(firstSeen);
  }

  get name(): string {
    return nameOf(this);
  }

  next(): boolean {
    const { names } = this;
    const facts = this.#facts;
    const previous = this.#previous;
    const start = this.nameStart + this.nameLength + 1;
    if (start >= names.length) return false;
    let end = start;
    while (names[end]) end++;
    this.nameStart = start;
    this.nameLength = end - start;

    const flags = facts.unsigned();
    this.type = (flags & TYPE_MASK) as EntryType;
    this.cloud = ((flags >> CLOUD_SHIFT) & 0b11) as CloudMark;
    this.hidden = (flags & HIDDEN) !== 0;
    this.skipped = flags >> SKIP_SHIFT ? (SKIP_REASONS[(flags >> SKIP_SHIFT) - 1] ?? null) : null;
    this.logical = facts.near(0);
    this.allocated = flags & ODD_BLOCKS ? facts.unsigned() : usualBlocks(this.logical);
    this.links = flags & ODD_LINKS ? facts.unsigned() : 1;
    this.inodeHigh = flags & NEW_INODE_HIGH ? facts.unsigned() : previous.inodeHigh;
    this.inodeLow = facts.near(previous.inodeLow);
    this.modified = facts.near(previous.modified);
    this.changed = facts.near(previous.changed);
    const accessedSeconds = this.#accessed.near(previous.accessed);
    this.accessed = accessedSeconds * 1e6;
    previous.follow(this, accessedSeconds);
    this.created = facts.near(previous.changed);
    this.linkTarget = flags & HAS_TARGET ? facts.slice(facts.unsigned()) : null;
    this.error = flags & HAS_ERROR ? decodeName(facts.slice(facts.unsigned())) : null;
    if (this.#firstSeen) this.firstSeen = this.#firstSeen.unsigned();
    return true;
  }
}

/** The entry is only valid during its visit. */
export function forEachEntry(chunks: Iterable<Chunk>, visit: (entry: ListingReader) => void): void {
  for (const chunk of chunks) {
    for (const entry = new ListingReader(chunk); entry.next(); ) visit(entry);
  }
}

export function nameOf({ names, nameStart, nameLength }: RawEntry): string {
  return decodeName(names.subarray(nameStart, nameStart + nameLength));
}

/** A number while that is exact. */
export function inodeOf({ inodeLow, inodeHigh }: RawEntry): number | bigint {
  return inodeHigh < 2 ** 21 ? inodeHigh * 2 ** 32 + inodeLow : (BigInt(inodeHigh) << 32n) | BigInt(inodeLow);
}
