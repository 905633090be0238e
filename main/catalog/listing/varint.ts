// Whole numbers in seven-bit groups, lowest first. Arithmetic stands in for shifts, which stop at 32 bits.

/** The room that any one number can take. */
export const LONGEST_NUMBER = 12;
/** Beyond this, the difference of two numbers is no longer exact. */
const EXACT = 2 ** 52;
// A difference of minus zero is free to mean something else.
const UNKNOWN = 0x01;
const WHOLE_FLOAT = 0x81;

const float = new Float64Array(1);
const floatBytes = new Uint8Array(float.buffer);

/** Whether a value can be the base of the next difference. */
export const isExact = (value: number): boolean => value > -EXACT && value < EXACT;

export class ByteWriter {
  bytes = new Uint8Array(1024);
  length = 0;

  /** Call before writing: the writes themselves do not check. */
  makeRoom(count: number): void {
    if (this.length + count <= this.bytes.length) return;
    const larger = new Uint8Array(2 * (this.length + count));
    larger.set(this.bytes);
    this.bytes = larger;
  }

  copy(source: Uint8Array, start: number, count: number): void {
    const { bytes, length } = this;
    for (let index = 0; index < count; index++) bytes[length + index] = source[start + index] ?? 0;
    this.length += count;
  }

  unsigned(value: number): void {
    const { bytes } = this;
    let at = this.length;
    let large = value;
    while (large > 0x7fffffff) {
      const above = Math.floor(large / 128);
      bytes[at++] = (large - above * 128) | 0x80;
      large = above;
    }
    let small = large | 0;
    for (; small > 0x7f; small >>>= 7) bytes[at++] = small | 0x80;
    bytes[at++] = small;
    this.length = at;
  }

  /** Any whole number or `NaN`, in few bytes when it is near `base`, which must be exact. */
  near(value: number, base: number): void {
    if (isExact(value)) {
      const size = Math.abs(value - base);
      const above = Math.floor(size / 64);
      this.bytes[this.length++] = (above ? 0x80 : 0) | ((size - above * 64) << 1) | (value < base ? 1 : 0);
      if (above) this.unsigned(above);
    } else if (Number.isNaN(value)) {
      this.bytes[this.length++] = UNKNOWN;
    } else {
      this.bytes[this.length++] = WHOLE_FLOAT;
      this.unsigned(0);
      float[0] = value;
      this.copy(floatBytes, 0, 8);
    }
  }

  /** Gives what was written, and starts again. */
  take(): Uint8Array {
    const written = this.bytes.slice(0, this.length);
    this.length = 0;
    return written;
  }
}

export class ByteReader {
  readonly #bytes: Uint8Array;
  #at = 0;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
  }

  slice(count: number): Uint8Array {
    this.#at += count;
    return this.#bytes.subarray(this.#at - count, this.#at);
  }

  unsigned(): number {
    let value = 0;
    for (let scale = 1; ; scale *= 128) {
      const byte = this.#bytes[this.#at++] ?? 0;
      value += (byte & 0x7f) * scale;
      if (byte < 0x80) return value;
    }
  }

  near(base: number): number {
    const first = this.#bytes[this.#at++] ?? 0;
    if (first === UNKNOWN) return Number.NaN;
    const size = ((first & 0x7f) >> 1) + (first < 0x80 ? 0 : this.unsigned() * 64);
    if (first === WHOLE_FLOAT && size === 0) {
      floatBytes.set(this.slice(8));
      return float[0] ?? 0;
    }
    return first & 1 ? base - size : base + size;
  }
}
