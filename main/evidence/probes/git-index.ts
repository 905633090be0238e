// The paths that git tracks, read from its index. A tracked file must protect an artifact even where git cannot run.
import { join } from 'node:path';
import { mapOutcome, observed, type ProbeOutcome, unavailable } from '../../../shared/model/evidence.ts';
import { decodeName } from '../../../shared/names.ts';
import type { Machine } from '../machine.ts';

const LARGEST_INDEX = 512 * 1024 * 1024;
const HEADER_BYTES = 12;
const STAT_BYTES = 40;
const EXTENDED = 0x4000;
const NAME_LENGTH = 0xfff;
/** SHA-1 and SHA-256. The index does not say which, and only one of them makes the names' lengths agree. */
const HASH_BYTES = [20, 32];

interface Index {
  /** Relative to the work tree, with slashes. */
  paths: string[];
  /** The hash of the shared index that holds the rest, if it is split. */
  shared: string | null;
}

/** As in gitformat-index(5), versions 2 to 4. Throws a `RangeError` on anything else. */
function parseWith(bytes: Buffer, hashBytes: number): Index {
  const version = bytes.readUInt32BE(4);
  if (bytes.toString('latin1', 0, 4) !== 'DIRC' || version < 2 || version > 4) throw new RangeError();
  const paths: string[] = [];
  let at = HEADER_BYTES;
  let name: Buffer = Buffer.alloc(0);
  for (let left = bytes.readUInt32BE(8); left > 0; left--) {
    const start = at;
    const flags = bytes.readUInt16BE(start + STAT_BYTES + hashBytes);
    at += STAT_BYTES + hashBytes + (flags & EXTENDED ? 4 : 2);
    let dropped = -1;
    for (let more = version === 4; more; at++) {
      dropped = (dropped + 1) * 128 + (bytes.readUInt8(at) & 0x7f);
      more = bytes.readUInt8(at) > 0x7f;
    }
    const end = bytes.indexOf(0, at);
    const written = bytes.subarray(at, end);
    name = version === 4 ? Buffer.concat([name.subarray(0, name.length - dropped), written]) : written;
    if (end < 0 || Math.min(name.length, NAME_LENGTH) !== (flags & NAME_LENGTH)) throw new RangeError();
    at = version === 4 ? end + 1 : start + ((end - start + 8) & ~7);
    // A split index has nameless entries that stand in for the shared one's.
    if (name.length > 0) paths.push(decodeName(name));
  }
  let shared: string | null = null;
  for (; at < bytes.length - hashBytes; at += 8 + bytes.readUInt32BE(at + 4)) {
    if (bytes.toString('latin1', at, at + 4) === 'link') shared = bytes.toString('hex', at + 8, at + 8 + hashBytes);
  }
  if (at !== bytes.length - hashBytes) throw new RangeError();
  return { paths, shared: shared && /[^0]/.test(shared) ? shared : null };
}

function parse(bytes: Buffer): Index | undefined {
  for (const hashBytes of HASH_BYTES) {
    try {
      return parseWith(bytes, hashBytes);
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
    }
  }
  return undefined;
}

/** Of a split index it may also give paths that were since removed. */
export function readIndex(gitFolder: string, machine: Machine, file = 'index'): ProbeOutcome<Index> {
  const read = machine.read(join(gitFolder, file), LARGEST_INDEX);
  if (read.status === 'unavailable') return read;
  if (read.value === null && file === 'index') return observed({ paths: [], shared: null });
  const index = read.value && parse(read.value);
  if (!index) return unavailable('failed');
  if (index.shared === null || file !== 'index') return observed(index);
  const rest = readIndex(gitFolder, machine, `sharedindex.${index.shared}`);
  return mapOutcome(rest, ({ paths }) => ({ ...index, paths: [...new Set([...index.paths, ...paths])] }));
}
