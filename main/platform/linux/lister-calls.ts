import { koffi as loadKoffi } from '../native.ts';
import { errnoName } from '../system-error.ts';

export const AT_FDCWD = -100;
export const AT_SYMLINK_NOFOLLOW = 0x100;
export const AT_NO_AUTOMOUNT = 0x800;
export const AT_EMPTY_PATH = 0x1000;
export const AT_STATX_DONT_SYNC = 0x4000;

/** The lister's system calls. Addresses are passed as plain numbers, which is the cheapest thing for koffi to convert. */
export function bindListerCalls() {
  const koffi = loadKoffi();
  const libc = koffi.load('libc.so.6');
  const bind = (prototype: string): ((...values: number[]) => number) => libc.func(prototype);
  return {
    openat: bind('int openat(int folder, uintptr_t name, int flags)'),
    getdents64: bind('int getdents64(int folder, uintptr_t buffer, size_t size)'),
    statx: bind('int statx(int folder, uintptr_t name, int flags, uint mask, uintptr_t status)'),
    readlinkat: bind('int readlinkat(int folder, uintptr_t name, uintptr_t buffer, size_t size)'),
    close: bind('int close(int descriptor)'),
    addressOf: (memory: ArrayBuffer): number => Number(koffi.address(memory)),
    lastError: (): string => errnoName(koffi.errno()),
  };
}
