import { encodeName } from '../../../shared/names.ts';
import { descend } from '../descend.ts';
import type { RawEntry } from '../lister.ts';
import type { Handle } from '../opener.ts';
import { namesBelow } from '../paths.ts';
import { checked, cString, type MacCalls, terminated } from './calls.ts';
import { RecordReader, Request } from './records.ts';

// From sys/fcntl.h.
export const AT_FDCWD = -2;
const O_NONBLOCK = 0x4;
const O_NOFOLLOW = 0x100;
const O_NOCTTY = 0x20000;
const O_DIRECTORY = 0x100000;
const O_CLOEXEC = 0x1000000;
const O_EXEC = 0x40000000;
const F_GETPATH = 50;
const FSOPT_NOFOLLOW = 0x1;
export const PATH_MAX = 1024;

const ALWAYS = O_NOFOLLOW | O_CLOEXEC;
/** Passing through a folder needs no permission to list it. */
export const OpenFor = {
  listing: ALWAYS | O_DIRECTORY,
  passing: ALWAYS | O_DIRECTORY | O_EXEC,
  reading: ALWAYS | O_NONBLOCK | O_NOCTTY,
} as const;

/** Calls on single items, none of which follows a link. */
export class Items {
  readonly #calls: MacCalls;
  readonly #record = new RecordReader(2048);
  readonly #text = new Uint8Array(PATH_MAX + 1);

  constructor(calls: MacCalls) {
    this.#calls = calls;
  }

  open(folder: Handle, name: Uint8Array, flags: number): Handle {
    return checked(this.#calls, this.#calls.openat(folder, terminated(name), flags));
  }

  /** One name at a time, since a whole path may have only 1,024 bytes. */
  openFolder(path: string, flags: number): Handle {
    const names = namesBelow('/', path).map(encodeName);
    const top = this.open(AT_FDCWD, encodeName('/'), names.length > 0 ? OpenFor.passing : flags);
    const step = (parent: Handle, name: Uint8Array, isLast: boolean) =>
      this.open(parent, name, isLast ? flags : OpenFor.passing);
    return descend(top, names, step, this.close);
  }

  readonly close = (handle: Handle): void => void this.#calls.close(handle);

  describe(handle: Handle, entry: RawEntry): void {
    const { bytes } = this.#record;
    checked(this.#calls, this.#calls.fgetattrlist(handle, Request.open, bytes, bytes.length, 0));
    this.#record.read(0, entry);
  }

  /** Also gives `entry` the name as the filesystem spells it. */
  inspect(folder: Handle, name: Uint8Array, entry: RawEntry): void {
    const { bytes } = this.#record;
    const calls = this.#calls;
    checked(calls, calls.getattrlistat(folder, terminated(name), Request.named, bytes, bytes.length, FSOPT_NOFOLLOW));
    this.#record.read(0, entry);
  }

  /** Valid until the next call. */
  linkTarget(folder: Handle, name: Uint8Array): Uint8Array {
    const text = this.#text;
    return text.subarray(0, checked(this.#calls, this.#calls.readlinkat(folder, terminated(name), text, text.length)));
  }

  /** `null` if it is too long to have one. */
  pathOf(folder: Handle): Buffer | null {
    return this.#calls.fcntl(folder, F_GETPATH, 'void *', this.#text) < 0 ? null : Buffer.from(cString(this.#text));
  }
}
