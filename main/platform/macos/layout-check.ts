import type { BigIntStats } from 'node:fs';
import { EntryType, type RawEntry } from '../lister.ts';
import { orNull } from '../system-error.ts';
import { userFs } from '../user-fs.ts';

/** Holds the first files listed against Node's `lstat`, which shares no offset with our parser. */
export class LayoutCheck {
  /** One file that agrees in every field settles it. */
  isDone = false;
  #disagreement: Buffer | null = null;

  /** `listedAt` is a time, in milliseconds, from before the listing was asked for. */
  compare(path: Buffer, entry: RawEntry, listedAt: number): void {
    const status = entry.error ? null : orNull(() => userFs().lstatSync(path, { bigint: true }));
    // A file that has changed since then proves nothing. Some filesystems round their times by two seconds.
    if (!status?.isFile() || Number(status.ctimeMs) > listedAt - 2000) return;
    this.isDone = agrees(entry, status);
    this.#disagreement = this.isDone ? null : path;
  }

  /** Throws if files were compared and none agreed. */
  conclude(): void {
    if (this.#disagreement) throw new Error(`getattrlistbulk and lstat disagree about ${this.#disagreement}.`);
  }
}

function agrees(entry: RawEntry, status: BigIntStats): boolean {
  return (
    entry.type === EntryType.file &&
    entry.logical === Number(status.size) &&
    entry.modified === Number(status.mtimeNs / 1000n) &&
    (BigInt(entry.inodeHigh) << 32n) + BigInt(entry.inodeLow) === BigInt.asUintN(64, status.ino)
  );
}
