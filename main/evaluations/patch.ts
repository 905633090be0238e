import type { FileStatus } from '../inventory/read-outcome.ts';

/** Differs whenever a file's content may. It is a string so that a time which is not kept survives JSON. */
export const versionOf = (file: FileStatus): string =>
  `${file.logical} ${file.inodeHigh} ${file.inodeLow} ${file.modified} ${file.changed}`;

/** A file as it was read, or with the version `null`, a path at which there was nothing. */
export interface Premise {
  path: string;
  version: string | null;
}

/** Puts `insert`, which is in base 64, in the place of the bytes from `start` up to `end`. */
export interface Splice {
  start: number;
  end: number;
  insert: string;
}

/** What a suggested edit does to one version of a file. */
export interface Patch {
  path: string;
  version: string;
  splices: Splice[];
  /** What else must hold for the edit to lose nothing. */
  premises: Premise[];
}

export function patched(original: Buffer, splices: Splice[]): Buffer {
  const pieces = splices.flatMap(({ start, insert }, index) => [
    original.subarray(splices[index - 1]?.end ?? 0, start),
    Buffer.from(insert, 'base64'),
  ]);
  return Buffer.concat([...pieces, original.subarray(splices.at(-1)?.end ?? 0)]);
}
