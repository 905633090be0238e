import { parse, sep } from 'node:path';
import { decodeName, encodeName } from '../../shared/names.ts';
import { platform } from '../platform/index.ts';
import { Boundary, CloudMark, EntryType } from '../platform/lister.ts';
import { mountOf } from '../platform/mount-table.ts';
import type { Handle, Opener } from '../platform/opener.ts';
import { childPath, isWithin, namesBelow } from '../platform/paths.ts';
import { errorCode, orNull, SystemError } from '../platform/system-error.ts';
import type { MountKind } from '../platform/volume.ts';
import { DEFERRED, NOT_A_FILE, type Refusal } from './read-outcome.ts';
import { stubKind, stubNamesFor } from './stub-names.ts';

interface Opened {
  handle: Handle;
  mount: MountKind;
}

interface Folder extends Opened {
  path: string;
}

/** Has the last word on opening what is in the opener's entry. */
type Judge = () => Refusal | null;

/** Bounds the open handles. Below this depth only the innermost folder stays open. */
const MOST_HELD = 64;
const DOT = 0x2e;
const FORBIDDEN = Buffer.from(sep === '/' ? '\0/' : '\0/\\:');
const IS_FORBIDDEN = Array.from({ length: 256 }, (_, byte) => FORBIDDEN.includes(byte));

/** The table is read each time, since a mount may be newer than the gate. */
const mountKindAt = (path: string) => mountOf(path, platform.mounts()).kind;

/** A pooled buffer is several times cheaper than a new array. */
const nameBytes = (name: string) => (name.isWellFormed() ? Buffer.from(name) : encodeName(name));

/** The read gate's way down to a file: one name at a time, through nothing but real, local folders. */
export class LocalFolders {
  readonly #opener: Opener;
  readonly #held: Folder[] = [];

  constructor(opener: Opener) {
    this.#opener = opener;
  }

  open(folder: string, name: Uint8Array, judge: Judge): Opened | Refusal {
    const parent = this.#enter(folder);
    return 'outcome' in parent ? parent : this.#openIn(parent, name, judge);
  }

  /** Leaves the item in the opener's entry, and says what would stop its opening. */
  look(folder: string, name: Uint8Array, judge: Judge): Refusal | null {
    const parent = this.#enter(folder);
    if ('outcome' in parent) return parent;
    requireOneName(name);
    try {
      this.#opener.look(parent.handle, name);
    } catch (error) {
      return this.#explain(error, parent, name);
    }
    return this.#refusal(this.#mountOf(parent, name), judge);
  }

  close(): void {
    while (this.#held.length > 0) this.#release();
  }

  #release(): void {
    const innermost = this.#held.pop();
    if (innermost) this.#opener.close(innermost.handle);
  }

  #enter(folder: string): Folder | Refusal {
    let at = this.#held.at(-1);
    if (at?.path === folder) return at;
    for (; at && !isWithin(folder, at.path); at = this.#held.at(-1)) this.#release();
    if (!at) {
      const path = parse(folder).root;
      if (!path) throw new SystemError('EINVAL');
      const mount = mountKindAt(path);
      if (mount === 'cloud') return DEFERRED;
      at = { path, mount, handle: this.#opener.openTop(path) };
      this.#held.push(at);
    }
    for (const name of namesBelow(at.path, folder)) {
      const opened = this.#openIn(at, nameBytes(name), this.#requireFolder);
      if ('outcome' in opened) return opened;
      if (this.#held.length === MOST_HELD) this.#release();
      at = { path: childPath(at.path, name), mount: opened.mount, handle: opened.handle };
      this.#held.push(at);
    }
    return at;
  }

  readonly #requireFolder: Judge = () => {
    const { type } = this.#opener.entry;
    if (type !== EntryType.directory) throw new SystemError(type === EntryType.symlink ? 'ELOOP' : 'ENOTDIR');
    return null;
  };

  #openIn(parent: Folder, name: Uint8Array, judge: Judge): Opened | Refusal {
    requireOneName(name);
    let { mount } = parent;
    let refusal: Refusal | null = null;
    const admit = () => {
      mount = this.#mountOf(parent, name);
      refusal = this.#refusal(mount, judge);
      return refusal === null;
    };
    try {
      const handle = this.#opener.open(parent.handle, name, admit);
      return handle === null ? (refusal ?? DEFERRED) : { handle, mount };
    } catch (error) {
      return this.#explain(error, parent, name);
    }
  }

  #mountOf(parent: Folder, name: Uint8Array): MountKind {
    const isMountPoint = this.#opener.entry.boundary === Boundary.mount;
    return isMountPoint ? mountKindAt(childPath(parent.path, decodeName(name))) : parent.mount;
  }

  #refusal(mount: MountKind, judge: Judge): Refusal | null {
    const { entry } = this.#opener;
    if (mount === 'cloud' || entry.cloud === CloudMark.placeholder) return DEFERRED;
    // Real filesystems are mounted inside virtual ones, as `/dev/shm` is.
    return mount === 'virtual' && entry.type !== EntryType.directory ? NOT_A_FILE : judge();
  }

  #explain(error: unknown, parent: Folder, name: Uint8Array): Refusal {
    if (errorCode(error) === 'ENOENT' && this.#hasStub(parent, name)) return DEFERRED;
    throw error;
  }

  /** An item that seems to be missing may be in the cloud, with a stub under another name in its place. */
  #hasStub(parent: Folder, name: Uint8Array): boolean {
    const { entry } = this.#opener;
    const isStub = (stub: Uint8Array) => {
      this.#opener.look(parent.handle, stub);
      return entry.type === EntryType.file && stubKind(stub, 0, stub.length, entry.logical);
    };
    return stubNamesFor(decodeName(name)).some((stub) => orNull(() => isStub(encodeName(stub))));
  }
}

function requireOneName(name: Uint8Array): void {
  let isBad = name.length <= 2 && name.every((byte) => byte === DOT);
  for (let at = 0; at < name.length; at++) isBad ||= IS_FORBIDDEN[name[at] as number] === true;
  if (isBad) throw new SystemError('EINVAL');
}
