import { koffi } from '../native.ts';
import { once } from '../once.ts';
import { errnoName, SystemError } from '../system-error.ts';

/** libSystem as C declares it. A negative result is a failure, and names end in a zero byte. */
export interface MacCalls {
  openat(folder: number, name: Uint8Array, flags: number): number;
  close(descriptor: number): number;
  pread(file: number, into: Uint8Array, size: number, position: number): number;
  readlinkat(folder: number, name: Uint8Array, into: Uint8Array, size: number): number;
  getattrlistbulk(folder: number, list: Uint8Array, into: Uint8Array, size: number, options: number): number;
  getattrlistat(
    folder: number,
    name: Uint8Array,
    list: Uint8Array,
    into: Uint8Array,
    size: number,
    options: number,
  ): number;
  fgetattrlist(descriptor: number, list: Uint8Array, into: Uint8Array, size: number, options: number): number;
  fcntl(descriptor: number, command: number, type: 'void *', argument: Uint8Array): number;
  listxattr(path: Uint8Array, into: Uint8Array, size: number, options: number): number;
  getfsstat(into: Uint8Array | null, size: number, flags: number): number;
  setiopolicy_np(type: number, scope: number, policy: number): number;
  getiopolicy_np(type: number, scope: number): number;
  errno(): number;
}

export const macCalls = once((): MacCalls => {
  const library = koffi().load('/usr/lib/libSystem.B.dylib');
  return withDownloadsOff({
    // Its one variadic argument, the mode, is read only when a file is created.
    openat: library.func('int openat(int, void *, int)'),
    close: library.func('int close(int)'),
    pread: library.func('long pread(int, void *, size_t, int64_t)'),
    readlinkat: library.func('long readlinkat(int, void *, void *, size_t)'),
    getattrlistbulk: library.func('int getattrlistbulk(int, void *, void *, size_t, uint64_t)'),
    getattrlistat: library.func('int getattrlistat(int, void *, void *, void *, size_t, unsigned long)'),
    fgetattrlist: library.func('int fgetattrlist(int, void *, void *, size_t, unsigned int)'),
    // On arm64 a variadic argument goes on the stack, so this one has to be declared as such.
    fcntl: library.func('int fcntl(int, int, ...)'),
    listxattr: library.func('long listxattr(void *, void *, size_t, int)'),
    // On x64 the plain name still fills the older structure, from before 64-bit inodes.
    getfsstat: library.func(process.arch === 'x64' ? 'getfsstat$INODE64' : 'getfsstat', 'int', [
      'void *',
      'int',
      'int',
    ]),
    setiopolicy_np: library.func('int setiopolicy_np(int, int, int)'),
    getiopolicy_np: library.func('int getiopolicy_np(int, int)'),
    errno: () => koffi().errno(),
  });
});

const POLICY_ACCESS_TIMES = 2;
const POLICY_MATERIALIZE = 3;
const SCOPE_PROCESS = 0;
const OFF = 1;

/** An app that was started from the Finder inherits "on", and would download whatever it reads or lists. */
export function withDownloadsOff(calls: MacCalls): MacCalls {
  calls.setiopolicy_np(POLICY_MATERIALIZE, SCOPE_PROCESS, OFF);
  if (calls.getiopolicy_np(POLICY_MATERIALIZE, SCOPE_PROCESS) !== OFF) {
    throw new Error('macOS did not turn off cloud downloads for this process.');
  }
  calls.setiopolicy_np(POLICY_ACCESS_TIMES, SCOPE_PROCESS, OFF);
  return calls;
}

const EPERM = 1;
const EDEADLK = 11;

/** Mode bits give `EACCES`, which leaves `EPERM` to the privacy controls. `EDEADLK` is a download that was refused. */
export function macErrorCode(errno: number): string {
  if (errno === EPERM) return 'EPRIVACY';
  return errno === EDEADLK ? 'EPLACEHOLDER' : errnoName(errno);
}

export function checked(calls: MacCalls, result: number): number {
  if (result < 0) throw new SystemError(macErrorCode(calls.errno()));
  return result;
}

const ZERO = new Uint8Array(1);
export const terminated = (name: Uint8Array): Buffer => Buffer.concat([name, ZERO]);

/** The bytes from `start` up to the next zero. */
export const cString = (bytes: Uint8Array, start = 0): Uint8Array => bytes.subarray(start, bytes.indexOf(0, start));
