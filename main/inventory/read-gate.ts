// Every read of a person's file goes through here. Nothing else may open one.

import { basename, dirname } from 'node:path';
import { encodeName } from '../../shared/names.ts';
import { platform } from '../platform/index.ts';
import { EntryType } from '../platform/lister.ts';
import { once } from '../platform/once.ts';
import type { Handle } from '../platform/opener.ts';
import { errorKind, SystemError } from '../platform/system-error.ts';
import { LocalFolders } from './local-folders.ts';
import { DEFERRED, type FileStatus, NOT_A_FILE, type ReadOutcome, type Refusal } from './read-outcome.ts';
import { stubKind } from './stub-names.ts';

export type Expectation = Partial<Omit<FileStatus, 'allocated' | 'links'>>;

export interface ReadRequest {
  /** The most bytes that may be read, in all. Asking for more ends the reading as `too-large`. */
  limit: number;
  /** What the caller knows of the file. If any of it no longer holds, the file is not opened. */
  expect?: Expectation;
  /** Reads a stub's own few bytes, which are on this disk, instead of calling it a placeholder. */
  stubItself?: boolean;
}

/** Valid only during the call that is handed it. */
export interface OpenFile {
  readonly status: FileStatus;
  /** Fills `into` from `position`, and returns the count of bytes, which is short only at the end of the file. */
  read(into: Uint8Array, position: number): number;
}

const threadOpener = once(() => platform.createOpener());

/**
 * Reads only regular files whose content is on this machine or a plain network share. Calls block. The folders on the
 * way to the last file stay open until `close`, so read a folder's files together, and use a gate for one pass only.
 */
export class ReadGate {
  readonly #opener = threadOpener();
  readonly #folders = new LocalFolders(this.#opener);

  /** `folder` is a resolved path: a link anywhere on the way fails the read. `use` may read other files in turn. */
  read<Value>(
    folder: string,
    name: Uint8Array,
    request: ReadRequest,
    use: (file: OpenFile) => Value,
  ): ReadOutcome<Value> {
    try {
      const file = this.#folders.open(folder, name, () => this.#judge(name, request));
      return 'outcome' in file ? file : this.#readAndClose(file.handle, request.limit, use);
    } catch (error) {
      if (error instanceof SystemError) return refusalFor(error.code);
      throw error;
    }
  }

  /** The whole of a file of at most `limit` bytes. */
  readWhole(path: string, limit: number, options?: Omit<ReadRequest, 'limit'>): ReadOutcome<Buffer> {
    return this.read(dirname(path), encodeName(basename(path)), { ...options, limit }, (file) => {
      if (file.status.logical > limit) throw new SystemError('EFBIG');
      const content = Buffer.alloc(file.status.logical);
      file.read(content, 0);
      return content;
    });
  }

  close(): void {
    this.#folders.close();
  }

  #judge(name: Uint8Array, { expect, stubItself }: ReadRequest): Refusal | null {
    const { entry } = this.#opener;
    if (entry.type !== EntryType.file) return NOT_A_FILE;
    if (!stubItself && stubKind(name, 0, name.length, entry.logical)) return DEFERRED;
    return expect && !matches(entry, expect) ? { outcome: 'changed' } : null;
  }

  #readAndClose<Value>(file: Handle, limit: number, use: (file: OpenFile) => Value): ReadOutcome<Value> {
    const opener = this.#opener;
    const { logical, allocated, links, inodeLow, inodeHigh, modified, changed, created } = opener.entry;
    const status = { logical, allocated, links, inodeLow, inodeHigh, modified, changed, created };
    let allowance = limit;
    let isOpen = true;

    function read(into: Uint8Array, position: number): number {
      // The descriptor's number may belong to another file by now.
      if (!isOpen) throw new Error('The file was read after the gate had closed it.');
      const wanted = Math.max(0, Math.min(into.length, logical - position));
      allowance -= wanted;
      if (allowance < 0) throw new SystemError('EFBIG');
      for (let filled = 0; filled < wanted; ) {
        const count = opener.read(file, into.subarray(filled, wanted), position + filled);
        if (count === 0) throw new SystemError('ECHANGED');
        filled += count;
      }
      return wanted;
    }

    try {
      const value = use({ status, read });
      opener.describe(file);
      return matches(opener.entry, { logical, modified, changed })
        ? { outcome: 'read', value, status }
        : { outcome: 'changed' };
    } finally {
      isOpen = false;
      opener.close(file);
    }
  }
}

/** One whole file of at most `limit` bytes, through a gate of its own. */
export function readSmallFile(path: string, limit: number, options?: Omit<ReadRequest, 'limit'>): ReadOutcome<Buffer> {
  const gate = new ReadGate();
  try {
    return gate.readWhole(path, limit, options);
  } finally {
    gate.close();
  }
}

/** `Object.is`, since a time that the filesystem does not keep is `NaN`. */
const holds = (actual: number, expected: number | undefined) => expected === undefined || Object.is(actual, expected);

function matches(actual: FileStatus, expected: Expectation): boolean {
  return (
    holds(actual.logical, expected.logical) &&
    holds(actual.inodeLow, expected.inodeLow) &&
    holds(actual.inodeHigh, expected.inodeHigh) &&
    holds(actual.modified, expected.modified) &&
    holds(actual.changed, expected.changed) &&
    holds(actual.created, expected.created)
  );
}

function refusalFor(code: string): Refusal {
  if (code === 'EFBIG') return { outcome: 'too-large' };
  if (code === 'ECHANGED') return { outcome: 'changed' };
  if (code === 'EPLACEHOLDER') return { outcome: 'placeholder', hashStatus: 'UNAVAILABLE' };
  return { outcome: 'failed', kind: errorKind(code), code };
}
