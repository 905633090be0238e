// What getattrlist(2) and getattrlistbulk(2) are asked for, and how they pack it. The numbers are from sys/attr.h.

import { Boundary, CloudMark, EntryType, type RawEntry } from '../lister.ts';
import { macErrorCode } from './calls.ts';

const Common = {
  name: 0x1,
  type: 0x8,
  created: 0x200,
  modified: 0x400,
  changed: 0x800,
  accessed: 0x1000,
  flags: 0x40000,
  fileId: 0x2000000,
  error: 0x20000000,
  returned: 0x80000000,
} as const;
const Folder = { mountStatus: 0x4, allocated: 0x8 } as const;
const File = { links: 0x1, allocated: 0x4, dataLength: 0x200 } as const;
const Flag = { hidden: 0x8000, firmlink: 0x800000, dataless: 0x40000000 } as const;

const TYPES: Record<number, EntryType> = { 1: EntryType.file, 2: EntryType.directory, 5: EntryType.symlink };
const MASKS_END = 24;
const TWO_32 = 2 ** 32;

/** struct attrlist. */
export function attributeList(common: number, volume: number, folder: number, file: number): Uint8Array {
  return new Uint8Array(Uint32Array.of(5, common, volume, folder, file, 0).buffer);
}

const all = (group: Record<string, number>) => Object.values(group).reduce((mask, bit) => mask | bit);
const listWithout = (common: number) => attributeList(all(Common) & ~common, 0, all(Folder), all(File));

/** Only a listing reports errors item by item, and a descriptor's name is of no use. */
export const Request = {
  listing: listWithout(0),
  named: listWithout(Common.error),
  open: listWithout(Common.error | Common.name),
};

/** Reads the records that the kernel leaves in `bytes`. A field is there only if the record's own masks say so. */
export class RecordReader {
  readonly bytes: Uint8Array;
  /** Whether the record last read is of a firmlink, and so describes the empty folder under it. */
  isFirmlink = false;
  readonly #view: DataView;
  #at = 0;

  constructor(size: number) {
    this.bytes = new Uint8Array(size);
    this.#view = new DataView(this.bytes.buffer);
  }

  /** Fills `entry` from the record at `start`, and returns where the next begins. */
  read(start: number, entry: RawEntry): number {
    const view = this.#view;
    const end = start + view.getUint32(start, true);
    const common = view.getUint32(start + 4, true);
    const folder = view.getUint32(start + 12, true);
    const file = view.getUint32(start + 16, true);
    if (end > this.bytes.length || !(common & Common.returned)) throw malformed();
    this.#at = start + MASKS_END;

    const errno = this.#uint32(common & Common.error);
    if (common & Common.name) this.#takeName(entry, end);
    const type = this.#uint32(common & Common.type);
    entry.type = type ? (TYPES[type] ?? EntryType.special) : EntryType.file;
    // A filesystem that keeps no birth time reports zero or -1.
    const created = this.#time(common & Common.created);
    entry.created = created > 0 ? created : Number.NaN;
    entry.modified = this.#time(common & Common.modified);
    entry.changed = this.#time(common & Common.changed);
    entry.accessed = this.#time(common & Common.accessed);
    const flags = this.#uint32(common & Common.flags);
    entry.inodeLow = this.#uint32(common & Common.fileId);
    entry.inodeHigh = this.#uint32(common & Common.fileId);
    // An automount trigger counts too, since listing it would mount something.
    entry.boundary = this.#uint32(folder & Folder.mountStatus) ? Boundary.mount : Boundary.none;
    entry.allocated = this.#int64(folder & Folder.allocated);
    entry.links = this.#uint32(file & File.links);
    entry.allocated += this.#int64(file & File.allocated);
    entry.logical = this.#int64(file & File.dataLength);
    if (this.#at > end) throw malformed();

    entry.hidden = (flags & Flag.hidden) !== 0;
    entry.cloud = flags & Flag.dataless ? CloudMark.placeholder : CloudMark.none;
    entry.linkTarget = null;
    const hasSizes = entry.type !== EntryType.file || (file & File.allocated && file & File.dataLength);
    entry.error = errno ? macErrorCode(errno) : type && hasSizes ? null : 'ENOTSUP';
    this.isFirmlink = (flags & Flag.firmlink) !== 0;
    return end;
  }

  #takeName(entry: RawEntry, end: number): void {
    const start = this.#at + this.#view.getInt32(this.#at, true);
    const length = this.#view.getUint32(this.#at + 4, true);
    this.#at += 8;
    if (start < this.#at || length < 1 || start + length > end || this.bytes[start + length - 1] !== 0)
      throw malformed();
    entry.names = this.bytes;
    entry.nameStart = start;
    entry.nameLength = length - 1;
  }

  #uint32(present: number): number {
    if (!present) return 0;
    this.#at += 4;
    return this.#view.getUint32(this.#at - 4, true);
  }

  #int64(present: number): number {
    return this.#uint32(present) + (this.#uint32(present) | 0) * TWO_32;
  }

  #time(present: number): number {
    return present ? this.#int64(present) * 1e6 + Math.floor(this.#int64(present) / 1000) : Number.NaN;
  }
}

const malformed = () => new Error('macOS returned attributes in a layout that Stowage does not understand.');
