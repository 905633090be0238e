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

const ITSELF = new Uint8Array(0);
const STATX_DEVICE_AT = 136;
const DESCRIPTORS = '/proc/self/fd/';
// One block of memory holds a status, the attribute's name, the held item's path and the name to look up.
const ATTRIBUTE_AT = 256;
const HELD_PATH_AT = 320;
const HELD_NAME_AT = HELD_PATH_AT + DESCRIPTORS.length;
const NAME_AT = 384;
const NAME_BYTES = 1024;

/**
 * An item is first held with `O_PATH`, which opens nothing, and then opened through `/proc` by that descriptor. So what
 * was looked at is what gets opened, and a FIFO or a device that takes its name in between is never touched.
 */
export function createLinuxOpener(): Opener {
  const { openat, statx, close, addressOf, lastError } = bindListerCalls();
  const libc = koffi().load('libc.so.6');
  const getxattr: (path: number, name: number, value: 0, size: 0) => number = libc.func(
    'long getxattr(uintptr_t, uintptr_t, uintptr_t, size_t)',
  );
  const fgetxattr: typeof getxattr = libc.func('long fgetxattr(int, uintptr_t, uintptr_t, size_t)');
  const pread: (file: number, into: Uint8Array, length: number, position: number) => number = libc.func(
    'long pread64(int, void *, size_t, int64_t)',
  );
  const { entry, describeIn } = createLinuxLister();
  const describe = (held: Handle) => describeIn(held, ITSELF);
  const memory = Buffer.from(new ArrayBuffer(NAME_AT + NAME_BYTES));
  const address = addressOf(memory.buffer);
  memory.write(NEXTCLOUD_PLACEHOLDER, ATTRIBUTE_AT);
  memory.write(DESCRIPTORS, HELD_PATH_AT);

  function checked(result: number): number {
    if (result < 0) throw new SystemError(lastError());
    return result;
  }

  function hold(folder: Handle, name: Uint8Array): Handle {
    if (name.length >= NAME_BYTES) throw new SystemError('ENAMETOOLONG');
    memory.set(name, NAME_AT);
    memory[NAME_AT + name.length] = 0;
    return checked(openat(folder, address + NAME_AT, HOLD));
  }

  // Looking this folder up for every file would be a large part of what a read costs.
  const descriptors = hold(AT_FDCWD, Buffer.from(DESCRIPTORS));

  /** The lister marks every folder that is off its root's device. Here only a step off the parent's device matters. */
  function deviceOf(folder: Handle): bigint {
    memory[NAME_AT] = 0;
    checked(statx(folder, address + NAME_AT, AT_EMPTY_PATH | AT_STATX_DONT_SYNC, 0, address));
    return memory.readBigUInt64LE(STATX_DEVICE_AT);
  }

  function nameHeld(held: Handle): void {
    const digits = `${held}\0`;
    for (let index = 0; index < digits.length; index++) memory[HELD_NAME_AT + index] = digits.charCodeAt(index);
  }

  function openContent(): Handle {
    const file = openat(descriptors, address + HELD_NAME_AT, READ | constants.O_NOATIME);
    // Only the owner may ask for the access time to be left alone.
    return checked(file < 0 && lastError() === 'EPERM' ? openat(descriptors, address + HELD_NAME_AT, READ) : file);
  }

  /** Asking by path is slow. A placeholder has one byte or no blocks, so other files are asked once they are open. */
  const seemsHollow = () => entry.type === EntryType.file && (entry.logical <= 1 || entry.allocated === 0);

  function openFile(held: Handle, admit: () => boolean): Handle | null {
    nameHeld(held);
    if (seemsHollow() && getxattr(address + HELD_PATH_AT, address + ATTRIBUTE_AT, 0, 0) >= 0) {
      entry.cloud = CloudMark.placeholder;
    }
    if (!admit()) return null;
    const file = openContent();
    if (fgetxattr(file, address + ATTRIBUTE_AT, 0, 0) < 0) return file;
    close(file);
    return null;
  }

  function open(folder: Handle, name: Uint8Array, admit: () => boolean): Handle | null {
    const held = hold(folder, name);
    let isKept = false;
    try {
      describe(held);
      entry.cloud = CloudMark.none;
      if (entry.type !== EntryType.directory) return openFile(held, admit);
      entry.boundary = deviceOf(held) === deviceOf(folder) ? Boundary.none : Boundary.mount;
      isKept = admit();
      return isKept ? held : null;
    } finally {
      if (!isKept) close(held);
    }
  }

  function look(folder: Handle, name: Uint8Array): void {
    describeIn(folder, name);
    if (entry.type === EntryType.directory || seemsHollow()) open(folder, name, () => false);
  }

  return {
    entry,
    openTop: (path) => hold(AT_FDCWD, Buffer.from(path)),
    look,
    open,
    describe,
    read: (file, into, position) => checked(pread(file, into, into.length, position)),
    close,
  };
}
