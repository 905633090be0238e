import { createHash } from 'node:crypto';
import { EntryType, type RawEntry } from '../platform/lister.ts';

/** Each entry gives this many numbers to the content, and then as many to the stamps. */
const FIELDS = 4;
const NUMBERS_PER_UPDATE = 8192;

/** Gathers small values, since a call to the hash for each would cost more than listing does. */
class Digest {
  readonly #hash = createHash('sha256');
  readonly #numbers = new Float64Array(NUMBERS_PER_UPDATE);
  #count = 0;
  #text = '';

  add(numbers: number[], start: number, text: string): void {
    for (let field = 0; field < FIELDS; field++) this.#numbers[this.#count++] = numbers[start + field] || 0;
    this.#text += text;
    if (this.#count === NUMBERS_PER_UPDATE) this.#update();
  }

  end(): string {
    this.#update();
    return this.#hash.digest('base64url');
  }

  #update(): void {
    this.#hash.update(this.#numbers.subarray(0, this.#count)).update(this.#text, 'latin1');
    this.#count = 0;
    this.#text = '';
  }
}

/** Digests a tree folder by folder, each in the order of its names: a signal is enough to change a listing's own. */
export class TreeDigests {
  latestChange = 0;
  readonly #content = new Digest();
  readonly #stamps = new Digest();
  #folders = 0;
  #entries = 0;
  #names: string[] = [];
  #numbers: number[] = [];

  add(entry: RawEntry, changed: number): void {
    const { names, nameStart, nameLength, type, logical, modified } = entry;
    const isFolder = type === EntryType.directory;
    const bytes = Buffer.isBuffer(names) ? names : Buffer.from(names.buffer, names.byteOffset);
    this.#names.push(bytes.toString('latin1', nameStart, nameStart + nameLength));
    this.#numbers.push(this.#folders, type, isFolder ? 0 : logical, isFolder ? 0 : modified);
    if (changed > this.latestChange) this.latestChange = changed;
    this.#numbers.push(entry.inodeLow, entry.inodeHigh, modified, changed);
  }

  endFolder(): void {
    const names = this.#names;
    const order = names.map((_, index) => index).sort((a, b) => ((names[a] as string) < (names[b] as string) ? -1 : 1));
    for (const index of order) {
      this.#content.add(this.#numbers, 2 * FIELDS * index, `${names[index]}/`);
      this.#stamps.add(this.#numbers, 2 * FIELDS * index + FIELDS, '');
    }
    this.#folders++;
    this.#entries += names.length;
    this.#names = [];
    this.#numbers = [];
  }

  end(): { entries: number; content: string; stamps: string } {
    this.endFolder();
    return { entries: this.#entries, content: this.#content.end(), stamps: this.#stamps.end() };
  }
}
