import { constants } from 'node:fs';
import { Boundary, CloudMark, EntryType } from '../lister.ts';
import { koffi } from '../native.ts';
import type { Handle, Opener } from '../opener.ts';
import { SystemError } from '../system-error.ts';
import { createLinuxLister } from './lister.ts';
import { AT_EMPTY_PATH, AT_FDCWD, AT_STATX_DONT_SYNC, bindListerCalls } from './lister-calls.ts';
import { O_PATH } from './long-path.ts';

const O_CLOEXEC = 0x80000;
const HOLD = O_PATH | constants.O_NOFOLLOW | O_CLOEXEC;
const READ = constants.O_RDONLY | constants.O_NONBLOCK | O_CLOEXEC;
const NEXTCLOUD_PLACEHOLDER = 'user.nextcloud.hydrate_exec';

const STATX_DEVICE_AT = 136;
const NAME_AT = 256;
const NAME_BYTES = 1024;

/**
 * An item is first held with `O_PATH`, which opens nothing, and then opened through `/proc` by that descriptor. So what
 * was looked at is what gets opened, and a FIFO or a device that takes its name in between is never touched.
 */
export function createLinuxOpener(): Opener {
  const { openat, statx, close, addressOf, lastError } = bindListerCalls();
  const libc = koffi().load('libc.so.6');
  const openPath: (folder: number, path: string, flags: number) => number = libc.func('int openat(int, str, int)');
  const getxattr: (path: string, name: string, value: null, size: 0) => number = libc.func(
    'long getxattr(str, str, void *, size_t)',
  );
  const pread: (file: number, into: Uint8Array, length: number, position: number) => number = libc.func(
    'long pread64(int, void *, size_t, int64_t)',
  );
  const { entry, describe } = createLinuxLister();
  const memory = Buffer.from(new ArrayBuffer(NAME_AT + NAME_BYTES));
  const address = addressOf(memory.buffer);

  function checked(result: number): number {
    if (result < 0) throw new SystemError(lastError());
    return result;
  }

  /** The lister marks every folder that is off its root's device. Here only a step off the parent's device matters. */
  function deviceOf(folder: Handle): bigint {
    memory[NAME_AT] = 0;
    checked(statx(folder, address + NAME_AT, AT_EMPTY_PATH | AT_STATX_DONT_SYNC, 0, address));
    return memory.readBigUInt64LE(STATX_DEVICE_AT);
  }

  function openContent(path: string): Handle {
    const file = openPath(AT_FDCWD, path, READ | constants.O_NOATIME);
    // Only the owner may ask for the access time to be left alone.
    return checked(file < 0 && lastError() === 'EPERM' ? openPath(AT_FDCWD, path, READ) : file);
  }

  function open(folder: Handle, name: Uint8Array, admit: () => boolean): Handle | null {
    if (name.length >= NAME_BYTES) throw new SystemError('ENAMETOOLONG');
    memory.set(name, NAME_AT);
    memory[NAME_AT + name.length] = 0;
    const held = checked(openat(folder, address + NAME_AT, HOLD));
    let opened: Handle | null = null;
    try {
      describe(held);
      const path = `/proc/self/fd/${held}`;
      const isFolder = entry.type === EntryType.directory;
      if (isFolder) entry.boundary = deviceOf(held) === deviceOf(folder) ? Boundary.none : Boundary.mount;
      const isPlaceholder = entry.type === EntryType.file && getxattr(path, NEXTCLOUD_PLACEHOLDER, null, 0) >= 0;
      entry.cloud = isPlaceholder ? CloudMark.placeholder : CloudMark.none;
      if (admit()) opened = isFolder ? held : openContent(path);
      return opened;
    } finally {
      if (opened !== held) close(held);
    }
  }

  return {
    entry,
    openTop: (path) => checked(openPath(AT_FDCWD, path, HOLD)),
    open,
    describe,
    read: (file, into, position) => checked(pread(file, into, into.length, position)),
    close,
  };
}
