import type { ListingReader } from '../../catalog/listing/codec.ts';
import { ByteWriter } from '../../catalog/listing/varint.ts';

const ZERO = 0x30;
const isDigit = (byte: number) => byte >= ZERO && byte <= ZERO + 9;

/** One spelling for all that differ only in letter case, accents, or how their characters are composed. */
export function foldName(name: string): string {
  const lower = name.toLowerCase();
  if (/^[ -~]*$/.test(name)) return lower;
  // Upper case turns ß into SS. Only the accents of alphabets go: other marks tell Japanese and Hindi words apart.
  const cased = lower.normalize('NFKD').toUpperCase().toLowerCase().replaceAll('ς', 'σ');
  return cased.replace(/[\u0300-\u036f]/g, '').normalize();
}

/** Keys whose bytes sort as people expect, `b2` before `B10`. They lie end to end, each closed by a zero. */
export class NameKeys {
  readonly #keys = new ByteWriter();

  /** Gives where the key starts. */
  add(entry: ListingReader): number {
    const start = this.#keys.length;
    if (this.#write(entry.names, entry.nameStart, entry.nameStart + entry.nameLength) < 0x80) return start;
    this.#keys.length = start;
    const folded = Buffer.from(foldName(entry.name));
    this.#write(folded, 0, folded.length);
    return start;
  }

  /** A key on its own, as a string that `<` compares. */
  textOf(entry: ListingReader): string {
    this.#keys.length = 0;
    this.add(entry);
    return Buffer.from(this.#keys.bytes.buffer).toString('latin1', 0, this.#keys.length);
  }

  compare(a: number, b: number): number {
    const { bytes } = this.#keys;
    let step = 0;
    while (bytes[a + step] === bytes[b + step] && bytes[a + step] !== 0) step++;
    return (bytes[a + step] as number) - (bytes[b + step] as number);
  }

  /** Gives all the bits of the name's bytes together. */
  #write(name: Uint8Array, start: number, end: number): number {
    this.#keys.makeRoom(3 * (end - start) + 1);
    const { bytes } = this.#keys;
    let { length } = this.#keys;
    let bits = 0;
    for (let at = start; at < end; ) {
      const byte = name[at] as number;
      if (!isDigit(byte)) {
        bits |= byte;
        bytes[length++] = byte >= 0x41 && byte <= 0x5a ? byte | 0x20 : byte;
        at++;
        continue;
      }
      // A number is a zero, how many digits it has, then the digits.
      while (at < end && name[at] === ZERO) at++;
      const first = at;
      bytes[length] = ZERO;
      for (; at < end && isDigit(name[at] as number); at++) bytes[length + 2 + at - first] = name[at] as number;
      bytes[length + 1] = Math.min(at - first + 1, 0xff);
      length += 2 + at - first;
    }
    bytes[length++] = 0;
    this.#keys.length = length;
    return bits;
  }
}
