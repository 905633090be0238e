import { CloudMark, EntryType, type FolderHandle, type Lister, RawEntry } from '../lister.ts';
import { orNull, SystemError } from '../system-error.ts';
import { checked, type MacCalls, terminated } from './calls.ts';
import { Items, OpenFor } from './items.ts';
import { LayoutCheck } from './layout-check.ts';
import { RecordReader, Request } from './records.ts';

const LISTING_BYTES = 128 * 1024;
const XATTR_NOFOLLOW = 0x1;
/** The attribute behind "Keep Downloaded". What follows this in its name varies. */
const PIN = 'com.apple.fileprovider.pinned';
/** Pins cost a call for each entry, so they are looked for only here. */
const PROVIDER_FOLDERS = ['/Library/CloudStorage/', '/Library/Mobile Documents/'];

/**
 * The system and data volumes are listed as the one disk that the Finder shows. A firmlink such as `/Users` is an
 * ordinary folder, and its second route is cut at `/System/Volumes/Data`, which is a mount point like any other.
 */
export function createMacLister(calls: MacCalls): Lister {
  const entry = new RawEntry();
  const opened = new RawEntry();
  const items = new Items(calls);
  const records = new RecordReader(LISTING_BYTES);
  const attributeNames = Buffer.alloc(4096);
  const check = new LayoutCheck();

  const name = () => entry.names.subarray(entry.nameStart, entry.nameStart + entry.nameLength);
  const pathIn = (folder: Buffer) => Buffer.concat([folder, Buffer.from('/'), name()]);

  function unlessDataless(folder: FolderHandle): FolderHandle {
    try {
      items.describe(folder, opened);
      if (opened.cloud === CloudMark.placeholder) throw new SystemError('EPLACEHOLDER');
      return folder;
    } catch (error) {
      items.close(folder);
      throw error;
    }
  }

  function isPinned(path: Buffer): boolean {
    const length = calls.listxattr(terminated(path), attributeNames, attributeNames.length, XATTR_NOFOLLOW);
    return length > 0 && attributeNames.subarray(0, length).includes(PIN);
  }

  function takeFirmlinkTarget(folder: FolderHandle): void {
    const { names, nameStart, nameLength, boundary } = entry;
    orNull(() => items.inspect(folder, name(), entry));
    Object.assign(entry, { names, nameStart, nameLength, boundary });
  }

  /** Runs before any entry is handed on, so that a wrong offset never reaches the catalog. */
  function checkLayout(folder: Buffer, count: number, listedAt: number): void {
    for (let index = 0, at = 0; index < count && !check.isDone; index++) {
      at = records.read(at, entry);
      // `lstat` would hang on a dead mount.
      if (!entry.boundary) check.compare(pathIn(folder), entry, listedAt);
    }
    check.conclude();
  }

  function read(folder: FolderHandle, visit: () => void): boolean {
    const listedAt = Date.now();
    const count = checked(calls, calls.getattrlistbulk(folder, Request.listing, records.bytes, LISTING_BYTES, 0));
    if (count === 0) return false;
    const path = items.pathOf(folder);
    if (path && !check.isDone) checkLayout(path, count, listedAt);
    const mayHavePins = path !== null && PROVIDER_FOLDERS.some((provider) => path.includes(provider));
    for (let index = 0, at = 0; index < count; index++) {
      at = records.read(at, entry);
      if (entry.error === 'ENOENT') continue;
      if (records.isFirmlink) takeFirmlinkTarget(folder);
      if (entry.type === EntryType.symlink) entry.linkTarget = orNull(() => items.linkTarget(folder, name()));
      if (mayHavePins && entry.cloud === CloudMark.none && isPinned(pathIn(path))) entry.cloud = CloudMark.pinned;
      visit();
    }
    return true;
  }

  return {
    entry,
    openRoot: (path) => unlessDataless(items.openFolder(path, OpenFor.listing)),
    openChild: (parent, child) => unlessDataless(items.open(parent, child, OpenFor.listing)),
    describe: (folder) => items.describe(folder, entry),
    read,
    close: items.close,
  };
}
