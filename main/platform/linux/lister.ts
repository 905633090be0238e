import { constants } from 'node:fs';
import { encodeName } from '../../../shared/names.ts';
import { Boundary, CloudMark, EntryType, type FolderHandle, type Lister, RawEntry } from '../lister.ts';
import { SystemError } from '../system-error.ts';
import {
  AT_EMPTY_PATH,
  AT_FDCWD,
  AT_NO_AUTOMOUNT,
  AT_STATX_DONT_SYNC,
  AT_SYMLINK_NOFOLLOW,
  bindListerCalls,
} from './lister-calls.ts';

const O_CLOEXEC = 0x80000;
const O_PATH = 0x200000;
const OPEN_FOLDER = constants.O_DIRECTORY | constants.O_NOFOLLOW | O_CLOEXEC;
// With these, statx neither triggers an automount nor asks a dead FUSE or network server.
const WITHOUT_TOUCHING = AT_SYMLINK_NOFOLLOW | AT_NO_AUTOMOUNT | AT_STATX_DONT_SYNC;

// struct statx, from linux/stat.h.
const Statx = {
  mask: 0,
  attributes: 8,
  links: 16,
  mode: 28,
  inode: 32,
  size: 40,
  blocks: 48,
  times: 64,
  device: 136,
} as const;
/** The mask's bits for the times, in their order: access, birth, change, modification. */
const TIME_BITS = [0x20, 0x800, 0x80, 0x40];
const EVERYTHING = 0xfff;
const ATTRIBUTE_MOUNT_ROOT = 0x2000;
const BTRFS_SUBVOLUME_INODE = 256;

// struct linux_dirent64, from getdents(2).
const Dirent = { inode: 0, nextPlace: 8, length: 16, type: 18, name: 19 } as const;
const END_OF_FOLDER = 2n ** 63n - 1n;
const DOT = 0x2e;
const DOT_DOT = 0x2e2e;
const NO_NAME = new Uint8Array(0);
const FEW = 48;

// One block of memory holds what the kernel reads and writes: statuses, a name or link target, and a run of entries.
const STATUS_BYTES = 256;
const STATUSES = 64;
const TEXT_AT = STATUSES * STATUS_BYTES;
const TEXT_BYTES = 4096 + 256;
const ENTRIES_AT = TEXT_AT + TEXT_BYTES;
const ENTRIES_BYTES = 128 * 1024;
const TWO_32 = 2 ** 32;

/** The top four bits of a mode and a dirent's type use the same numbers. */
function entryType(kind: number): EntryType {
  if (kind === 8) return EntryType.file;
  if (kind === 4) return EntryType.directory;
  return kind === 10 ? EntryType.symlink : EntryType.special;
}

export function createLinuxLister(): Lister & { describeIn(folder: FolderHandle, name: Uint8Array): void } {
  const { openat, getdents64, statx, readlinkat, close, addressOf, lastError } = bindListerCalls();
  const memory = new ArrayBuffer(ENTRIES_AT + ENTRIES_BYTES);
  const address = addressOf(memory);
  const bytes = Buffer.from(memory);
  const view = new DataView(memory);
  const entry = new RawEntry();
  let rootDevice = 0;

  const wide = (at: number) => view.getInt32(at + 4, true) * TWO_32 + view.getUint32(at, true);
  const deviceAt = (at: number) => wide(at + Statx.device);
  const times = new Float64Array(TIME_BITS.length);

  function takeStatus(at: number): void {
    const mask = view.getUint32(at + Statx.mask, true);
    entry.type = entryType(view.getUint16(at + Statx.mode, true) >> 12);
    entry.logical = wide(at + Statx.size);
    entry.allocated = wide(at + Statx.blocks) * 512;
    entry.links = view.getUint32(at + Statx.links, true);
    entry.inodeLow = view.getUint32(at + Statx.inode, true);
    entry.inodeHigh = view.getUint32(at + Statx.inode + 4, true);
    for (let index = 0; index < TIME_BITS.length; index++) {
      const time = at + Statx.times + 16 * index;
      const seconds = view.getInt32(time + 4, true) * TWO_32 + view.getUint32(time, true);
      const microseconds = seconds * 1e6 + ((view.getInt32(time + 8, true) / 1000) | 0);
      times[index] = mask & (TIME_BITS[index] as number) ? microseconds : Number.NaN;
    }
    entry.accessed = times[0] as number;
    // Image builders leave the birth time at zero, which means "not kept" rather than 1970.
    entry.created = times[1] || Number.NaN;
    entry.changed = times[2] as number;
    entry.modified = times[3] as number;
    entry.boundary = boundary(at);
    entry.cloud = CloudMark.none;
    entry.linkTarget = null;
    entry.error = null;
  }

  function boundary(at: number): Boundary {
    if (view.getUint32(at + Statx.attributes, true) & ATTRIBUTE_MOUNT_ROOT) return Boundary.mount;
    // Files are not compared, since overlayfs gives them the device of their layer.
    if (entry.type !== EntryType.directory || deviceAt(at) === rootDevice) return Boundary.none;
    return entry.inodeLow === BTRFS_SUBVOLUME_INODE ? Boundary.subvolume : Boundary.mount;
  }

  function setName(name: Uint8Array): void {
    if (name.length >= TEXT_BYTES) throw new SystemError('ENAMETOOLONG');
    bytes.set(name, TEXT_AT);
    bytes[TEXT_AT + name.length] = 0;
  }

  function open(parent: number, name: Uint8Array, flags: number): FolderHandle {
    setName(name);
    let folder = openat(parent, address + TEXT_AT, flags | constants.O_NOATIME);
    // Only the owner may ask for the access time to be left alone.
    if (folder < 0 && lastError() === 'EPERM') folder = openat(parent, address + TEXT_AT, flags);
    if (folder < 0) throw new SystemError(lastError());
    return folder;
  }

  /** Fills `entry`, but for its name, with what is under that name now. An empty name is the folder itself. */
  function describeIn(folder: FolderHandle, name: Uint8Array): void {
    setName(name);
    if (statx(folder, address + TEXT_AT, WITHOUT_TOUCHING | AT_EMPTY_PATH, EVERYTHING, address) < 0) {
      throw new SystemError(lastError());
    }
    takeStatus(0);
  }

  const describe = (folder: FolderHandle) => describeIn(folder, NO_NAME);

  /** One name at a time, so that no link is followed and no limit on a path's length applies. */
  function openRoot(path: string): FolderHandle {
    const names = ['/', ...path.split('/').filter(Boolean)];
    let folder = AT_FDCWD;
    for (const [index, name] of names.entries()) {
      const parent = folder;
      try {
        // Passing through a folder needs no permission to list it.
        folder = open(parent, encodeName(name), index < names.length - 1 ? OPEN_FOLDER | O_PATH : OPEN_FOLDER);
      } finally {
        if (parent !== AT_FDCWD) close(parent);
      }
    }
    describe(folder);
    rootDevice = deviceAt(0);
    return folder;
  }

  const records = new Int32Array(STATUSES);
  const failures: (string | null)[] = Array(STATUSES).fill(null);

  /** Nothing but the calls, since code that runs between two system calls runs cold. */
  function inspect(folder: FolderHandle, first: number, count: number): void {
    for (let slot = 0; slot < count; slot++) {
      const key = order[first + slot] as number;
      const record = (key - Math.floor(key / PLACES) * PLACES) | 0;
      const status = address + slot * STATUS_BYTES;
      const failed = statx(folder, address + record + Dirent.name, WITHOUT_TOUCHING, EVERYTHING, status) < 0;
      records[slot] = record;
      failures[slot] = failed ? lastError() : null;
    }
  }

  function takeEntry(folder: FolderHandle, slot: number): void {
    const record = records[slot] as number;
    const start = record + Dirent.name;
    const error = failures[slot] as string | null;
    if (error === null) takeStatus(slot * STATUS_BYTES);
    else Object.assign(entry, new RawEntry(), { error, type: entryType(view.getUint8(record + Dirent.type) || 8) });
    // A record is padded to eight bytes, so the name's terminator is among its last eight.
    let end = Math.max(start, record + view.getUint16(record + Dirent.length, true) - 8);
    while (bytes[end]) end++;
    entry.names = bytes;
    entry.nameStart = start;
    entry.nameLength = end - start;
    if (entry.type === EntryType.symlink) entry.linkTarget = linkTarget(folder, start);
  }

  function linkTarget(folder: FolderHandle, name: number): Uint8Array | null {
    const length = readlinkat(folder, address + name, address + TEXT_AT, TEXT_BYTES);
    return length < 0 ? null : bytes.subarray(TEXT_AT, TEXT_AT + length);
  }

  // Each key is an inode number with a record's place below it. Inode order reads the disk's inode table front to
  // back, and puts files that were made together side by side, which is what lets a listing store small differences.
  const order = new Float64Array(ENTRIES_BYTES / 24 + 1);
  const PLACES = 2 ** 18;

  let lastRecord = 0;

  function sortByInode(end: number): number {
    let count = 0;
    for (let record = ENTRIES_AT; record < end; record += view.getUint16(record + Dirent.length, true)) {
      lastRecord = record;
      const start = view.getInt32(record + Dirent.name, true);
      if ((start & 0xffff) === DOT || (start & 0xffffff) === DOT_DOT) continue;
      const key = view.getUint32(record + Dirent.inode, true) * PLACES + record;
      let place = count++;
      // Most folders are small, and for those, inserting is quicker than calling the sort.
      for (; count <= FEW && place > 0 && (order[place - 1] as number) > key; place--)
        order[place] = order[place - 1] as number;
      order[place] = key;
    }
    if (count > FEW) order.subarray(0, count).sort();
    return count;
  }

  function read(folder: FolderHandle, visit: () => void): boolean {
    const length = getdents64(folder, address + ENTRIES_AT, ENTRIES_BYTES);
    if (length < 0) throw new SystemError(lastError());
    if (length === 0) return false;
    const count = sortByInode(ENTRIES_AT + length);
    // ext4 marks its last entry with the greatest offset, which saves the call that would find nothing more.
    const more = view.getBigInt64(lastRecord + Dirent.nextPlace, true) !== END_OF_FOLDER;
    for (let first = 0; first < count; first += STATUSES) {
      const slots = Math.min(STATUSES, count - first);
      inspect(folder, first, slots);
      for (let slot = 0; slot < slots; slot++) {
        takeEntry(folder, slot);
        // An entry that has gone since it was listed is simply not there.
        if (entry.error !== 'ENOENT') visit();
      }
    }
    return more;
  }

  return {
    entry,
    openRoot,
    openChild: (parent, name) => open(parent, name, OPEN_FOLDER),
    describe,
    describeIn,
    read,
    close,
  };
}
