import type { Spot } from '../../catalog/listing/spot.ts';

export interface Hit<Key extends number | string = number | string> extends Spot {
  key: Key;
}

/** Keeps the first so many hits in the order of their keys. Among equals, the one found first comes first. */
export class BestHits<Key extends number | string = number | string> {
  /** Once enough are kept, a key has to come before this one. */
  bar: Key | undefined;
  readonly #hits: Hit<Key>[] = [];
  readonly #most: number;
  readonly #direction: number;

  constructor(most: number, descending: boolean) {
    this.#most = most;
    this.#direction = descending ? -1 : 1;
  }

  wants(key: Key): boolean {
    return this.bar === undefined || (this.#direction > 0 ? key < this.bar : key > this.bar);
  }

  add(hit: Hit<Key>): void {
    if (this.#hits.push(hit) >= 1.5 * this.#most) this.sorted();
  }

  sorted(): Hit<Key>[] {
    const hits = this.#hits.sort((a, b) => (a.key < b.key ? -this.#direction : a.key > b.key ? this.#direction : 0));
    if (hits.length >= this.#most) {
      hits.length = this.#most;
      this.bar = hits.at(-1)?.key;
    }
    return hits;
  }
}
