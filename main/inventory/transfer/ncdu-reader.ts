// ncdu's export: [major, minor, header, folder], where a folder is [itself, ...entries] and all else is an object.
import { isUtf8 } from 'node:buffer';
import { type ParsedTokenInfo, Tokenizer, TokenParser, TokenType } from '@streamparser/json';
import * as z from 'zod/mini';
import { StowageError } from '../../../shared/failure.ts';
import type { SkipReason } from '../../../shared/model/coverage.ts';
import { decodeName } from '../../../shared/names.ts';
import { isoTime } from '../../../shared/time.ts';
import { EntryType, RawEntry } from '../../platform/lister.ts';
import { errorCode } from '../../platform/system-error.ts';
import { checked, size, whole } from './fields.ts';
import type { FormatReader, ImportWriter } from './import-writer.ts';
import { checkLimit } from './limits.ts';

const MAJOR_VERSION = 1;
/** The format says that something could not be read, and not why. */
const READ_ERROR = 'UNKNOWN';
const TYPE_BITS = 0o170000;
const SYMLINK = 0o120000;
/** A time before 1970 is written as an unsigned number, far beyond this. */
const LATEST_SECOND = 2 ** 32;

const EXCLUSIONS = new Map<string, SkipReason>([
  ['otherfs', 'other-filesystem'],
  ['othfs', 'other-filesystem'],
  ['kernfs', 'virtual-filesystem'],
  ['frmlnk', 'already-counted'],
]);

const header = z.object({ progname: z.optional(z.string()), timestamp: z.optional(z.number()) });
const long = z.union([whole, z.bigint()]);
const measure = z.optional(z.pipe(z.pipe(long, z.transform(Number)), size));
const item = z.object({
  name: z.string(),
  asize: measure,
  dsize: measure,
  dev: z.optional(long),
  ino: z.optional(long),
  nlink: z.optional(size),
  hlnkc: z.optional(z.boolean()),
  notreg: z.optional(z.boolean()),
  read_error: z.optional(z.boolean()),
  excluded: z.optional(z.string()),
  mode: z.optional(whole),
  mtime: z.optional(long),
});

/** Inode numbers use all 64 bits, and neighbours must not be rounded into one. */
class ExactTokenizer extends Tokenizer {
  protected override parseNumber(text: string): number {
    return (/^\d{16,20}$/.test(text) ? BigInt(text) : Number(text)) as number;
  }
}

export class NcduReader implements FormatReader {
  readonly #writer: ImportWriter;
  readonly #tokenizer = new ExactTokenizer();
  readonly #objects = new TokenParser({ paths: ['$'], separator: '' });
  /** The arrays that are open, the outermost first, with the device of each folder. */
  readonly #arrays: { values: number; device: unknown }[] = [];
  #header: z.output<typeof header> = {};
  #inObject = false;
  #afterValue = false;
  #done = false;
  #heldBack: Buffer = Buffer.alloc(0);
  #sinceEntry = 0;

  constructor(writer: ImportWriter) {
    this.#writer = writer;
    this.#tokenizer.onToken = (token) => this.#take(token);
    this.#objects.onValue = ({ value }) => {
      this.#inObject = false;
      this.#takeValue(value);
    };
  }

  write(piece: Buffer): void {
    checkLimit('recordBytes', this.#sinceEntry, this.#writer.file);
    this.#sinceEntry += piece.length;
    // A character can be cut in two, so what follows the last ASCII byte waits for the next piece.
    const bytes = Buffer.concat([this.#heldBack, piece]);
    const end = bytes.findLastIndex((byte) => byte < 0x80) + 1;
    this.#heldBack = bytes.subarray(end);
    try {
      this.#tokenizer.write(asUtf8(bytes.subarray(0, end)));
    } catch (error) {
      throw error instanceof StowageError || errorCode(error) ? error : this.#damaged();
    }
  }

  end(): void {
    if (!this.#done) throw new StowageError('import-truncated', { file: this.#writer.file });
  }

  #take(info: ParsedTokenInfo): void {
    const { token } = info;
    if (this.#inObject) {
      this.#objects.write(info);
      return;
    }
    const array = this.#arrays.at(-1);
    const followsValue = token === TokenType.COMMA || token === TokenType.RIGHT_BRACKET;
    if (this.#done || followsValue !== this.#afterValue) throw this.#damaged();
    this.#afterValue = token === TokenType.RIGHT_BRACKET;
    if (token === TokenType.RIGHT_BRACKET) {
      this.#arrays.pop();
      this.#done = this.#arrays.length === 0;
      if (this.#done && this.#writer.entries === 0) throw this.#damaged();
    } else if (token === TokenType.LEFT_BRACKET) {
      const position = array && array.values++;
      if (this.#arrays.length === 1 ? position !== 3 : position === 0) throw this.#damaged();
      this.#arrays.push({ values: 0, device: array?.device });
    } else if (token === TokenType.LEFT_BRACE) {
      this.#inObject = true;
      this.#objects.write(info);
    } else if (token !== TokenType.COMMA) this.#takeValue(info.value);
  }

  #takeValue(value: unknown): void {
    const writer = this.#writer;
    const array = this.#arrays.at(-1);
    if (!array) throw this.#damaged();
    const position = array.values++;
    this.#afterValue = true;
    this.#sinceEntry = 0;
    if (this.#arrays.length === 1) {
      if (position === 0 && value !== MAJOR_VERSION) throw new StowageError('import-version', { file: writer.file });
      if (position === 2) this.#header = checked(header, value, writer.where);
      if (position > 2) throw this.#damaged();
      return;
    }
    const found = checked(item, value, writer.where);
    const isFolder = position === 0;
    const device = found.dev ?? array.device;
    if (isFolder) array.device = device;
    const depth = this.#arrays.length - (isFolder ? 2 : 1);
    const entry = toEntry(found, isFolder);
    if (depth === 0) {
      const { progname: program = 'ncdu', timestamp } = this.#header;
      const scannedAt = timestamp ? isoTime(timestamp * 1000) : null;
      writer.beginTree({ path: found.name, program, scannedAt, cloudMount: null, syncRoots: [] }, entry);
      return;
    }
    const skipped = found.excluded === undefined ? null : (EXCLUSIONS.get(found.excluded) ?? 'excluded');
    const identity = found.ino === undefined ? null : `${device}:${found.ino}`;
    writer.add({ depth, name: found.name, entry, skipped, identity });
  }

  #damaged(): StowageError {
    return new StowageError('import-damaged', this.#writer.where);
  }
}

/** ncdu writes names as they are. The tokenizer refuses a stray byte and drops U+FEFF, so both go as escaped bytes. */
function asUtf8(bytes: Buffer): Buffer | string {
  if (isUtf8(bytes) && !bytes.includes('\ufeff')) return bytes;
  return decodeName(bytes)
    .replaceAll('\ufeff', '\udcef\udcbb\udcbf')
    .replace(/[\udc80-\udcff]/gu, (unit) => `\\u${unit.charCodeAt(0).toString(16)}`);
}

function toEntry(found: z.output<typeof item>, isFolder: boolean): RawEntry {
  const { asize = 0, dsize = 0, mode = 0, nlink = 1, mtime, excluded } = found;
  const entry = new RawEntry();
  // Only a folder can be another filesystem, though ncdu 1 writes it as a file.
  if (isFolder || EXCLUSIONS.has(excluded ?? '')) entry.type = EntryType.directory;
  else if (found.notreg) entry.type = (mode & TYPE_BITS) === SYMLINK ? EntryType.symlink : EntryType.special;
  entry.logical = asize;
  entry.allocated = dsize;
  // gdu says that a file has other names, and not how many.
  if (!isFolder) entry.links = Math.max(nlink, found.hlnkc ? 2 : 1);
  if (mtime && Math.abs(Number(mtime)) < LATEST_SECOND) entry.modified = Number(mtime) * 1e6;
  if (found.read_error) entry.error = READ_ERROR;
  return entry;
}
