import { sep } from 'node:path';

/** Finds what lies at or below a path, among many, by halving. */
export class PathIndex<Item extends { path: string }> {
  readonly #items: Item[];
  readonly #separator: string;

  constructor(items: Item[], separator: string = sep) {
    this.#items = items.toSorted((a, b) => (a.path < b.path ? -1 : +(a.path > b.path)));
    this.#separator = separator;
  }

  at(path: string): Item[] {
    return this.#between(path, `${path}\0`);
  }

  /** An empty path holds everything. */
  within(path: string): Item[] {
    if (path === '') return this.#items;
    const stem = path.endsWith(this.#separator) ? path.slice(0, -1) : path;
    const after = String.fromCharCode(this.#separator.charCodeAt(0) + 1);
    return [...this.at(stem), ...this.#between(stem + this.#separator, stem + after)];
  }

  #between(first: string, end: string): Item[] {
    return this.#items.slice(this.#countBefore(first), this.#countBefore(end));
  }

  #countBefore(path: string): number {
    let [low, high] = [0, this.#items.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.#items[middle]?.path ?? '') < path) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
