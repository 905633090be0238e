import { createHash } from 'node:crypto';
import { EntryType } from '../platform/lister.ts';
import { SystemError } from '../platform/system-error.ts';
import { walkTree } from '../platform/walk-tree.ts';
import { atSpot, drive, inodeOf, mover, openFolder, type Sighting, sightAt } from './disk.ts';
import { Obstacle } from './problems.ts';

/** What a live look at an item and everything below it saw. */
export interface Fingerprint {
  top: Sighting;
  entries: number;
  /** Covers names, types, and the files' sizes and mtimes, which a move to the trash leaves as they are. */
  content: string;
  /** Covers every inode, mtime and ctime. */
  stamps: string;
}

export interface Survey {
  fingerprint: Fingerprint;
  /** The files with several names, by inode. */
  linked: Map<string, { links: number; seen: number; bytes: number }>;
}

/** Our own rename of a file changes the ctime that its other names show. */
export interface Restamp {
  inode: string;
  before: number;
  after: number;
}

/** Tells what a ctime would be without our own renames. */
export class Restamps {
  readonly #earlier = new Map<string, number>();

  add({ inode, before, after }: Restamp): void {
    this.#earlier.set(`${inode} ${after}`, this.without(inode, before));
  }

  without(inode: string, changed: number): number {
    return this.#earlier.get(`${inode} ${changed}`) ?? changed;
  }
}

/** Gathers small values, since a call to the hash for each would cost more than listing does. */
class Digest {
  readonly #hash = createHash('sha256');
  readonly #bytes = Buffer.allocUnsafe(4096);
  #length = 0;

  number(value: number): void {
    this.#makeRoom(8);
    this.#length = this.#bytes.writeDoubleLE(value || 0, this.#length);
  }

  name(names: Uint8Array, start: number, length: number): void {
    this.number(length);
    this.#makeRoom(length);
    for (let at = start; at < start + length; at++) this.#bytes[this.#length++] = names[at] as number;
  }

  end(): string {
    return this.#hash.update(this.#bytes.subarray(0, this.#length)).digest('base64url');
  }

  #makeRoom(length: number): void {
    if (this.#length + length <= this.#bytes.length) return;
    this.#hash.update(this.#bytes.subarray(0, this.#length));
    this.#length = 0;
  }
}

const END_OF_FOLDER = -1;

/** Throws if any of it cannot be read, or belongs to another filesystem. */
export async function survey(path: string, signal?: AbortSignal, restamps = new Restamps()): Promise<Survey> {
  const { entry } = mover();
  const [content, stamps] = [new Digest(), new Digest()];
  const linked: Survey['linked'] = new Map();
  let entries = 0;

  function take(): void {
    entries++;
    content.number(entry.type);
    stamps.number(entry.inodeLow);
    stamps.number(entry.inodeHigh);
    stamps.number(entry.modified);
    const isFolder = entry.type === EntryType.directory;
    // Windows lists no count of links.
    stamps.number(isFolder || entry.links === 1 ? entry.changed : takeLink());
    content.number(isFolder ? 0 : entry.logical);
    content.number(isFolder ? 0 : entry.modified);
  }

  /** Counts a name of a file that may have others, and gives its ctime. */
  function takeLink(): number {
    const inode = inodeOf(entry);
    const seen = (linked.get(inode)?.seen ?? 0) + 1;
    if (entry.links > 1) linked.set(inode, { links: entry.links, seen, bytes: entry.allocated });
    return restamps.without(inode, entry.changed);
  }

  function failed(code: string): never {
    throw code === 'EXDEV' ? new Obstacle('holds-mount') : new SystemError(code);
  }

  const seen = atSpot(path, sightAt);
  if (entry.boundary) failed('EXDEV');
  take();
  if (seen.type === EntryType.directory) {
    const folder = openFolder(path);
    const steps = walkTree(mover(), folder, {
      entry() {
        if (entry.error) failed(entry.error);
        content.name(entry.names, entry.nameStart, entry.nameLength);
        take();
      },
      listed: () => void content.number(END_OF_FOLDER),
      open: mover().openChild,
      failed,
    });
    await drive(steps, signal).finally(() => mover().close(folder));
  }
  const top = { ...seen, changed: restamps.without(seen.inode, seen.changed) };
  return { fingerprint: { top, entries, content: content.end(), stamps: stamps.end() }, linked };
}

export const isUnchanged = (now: Fingerprint, then: Fingerprint): boolean =>
  now.content === then.content && now.stamps === then.stamps && now.top.created === then.top.created;

/** The check that is quick enough to be made in the moment before a rename. */
export function isAsSeen(now: Sighting | null, then: Sighting, restamps = new Restamps()): boolean {
  return (
    now?.inode === then.inode &&
    now.created === then.created &&
    now.bytes === then.bytes &&
    now.modified === then.modified &&
    restamps.without(now.inode, now.changed) === then.changed
  );
}

/** What a rename of a file with other names did to their ctime. */
export function restampOf(before: Sighting, after: Sighting | null): Restamp | undefined {
  const isShared = after && before.type !== EntryType.directory && before.links > 1;
  return isShared ? { inode: before.inode, before: before.changed, after: after.changed } : undefined;
}
