import type { RawEntry } from './lister.ts';

/** A descriptor or handle of a file, or of a folder that is only passed through. */
export type Handle = number;

/** The system's half of the read gate, which is its only user. One thread each; calls throw a `SystemError`. */
export interface Opener {
  readonly entry: RawEntry;
  /** Opens `/`, or the top of a drive or share. */
  openTop(path: string): Handle;
  /**
   * Fills `entry` without following a link or opening content, and opens the item only if `admit` then agrees, which it
   * may for a folder or a regular file. Fails with `ECHANGED` if something else has taken the item's place in between.
   */
  open(folder: Handle, name: Uint8Array, admit: () => boolean): Handle | null;
  /** Fills `entry` from the handle. */
  describe(file: Handle): void;
  /** The number of bytes read, which is 0 at the end. */
  read(file: Handle, into: Uint8Array, position: number): number;
  close(handle: Handle): void;
}
