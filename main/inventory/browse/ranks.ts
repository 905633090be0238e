const SORTED_WHOLE = 256;

/** An order that is worked out only as far as it is looked at: a page of a million costs a few passes, and no sort. */
export class Ranks {
  readonly #members: Uint32Array;
  readonly #compare: (a: number, b: number) => number;
  /** 1 where a member is in its final place. */
  readonly #settled: Uint8Array;

  /** No two members may compare as equal. */
  constructor(members: number[], compare: (a: number, b: number) => number) {
    this.#members = new Uint32Array(members);
    this.#compare = compare;
    this.#settled = new Uint8Array(members.length);
  }

  get length(): number {
    return this.#members.length;
  }

  between(from: number, to: number): Uint32Array {
    const settled = this.#settled;
    const end = Math.min(to, this.length);
    for (let place = from; place < end; place++) {
      while (!settled[place]) {
        const next = settled.indexOf(1, place);
        this.#split(settled.lastIndexOf(1, place) + 1, next < 0 ? this.length : next);
      }
    }
    return this.#members.subarray(from, end);
  }

  placeOf(member: number): number | null {
    if (!this.#members.includes(member)) return null;
    let place = 0;
    for (const other of this.#members) if (this.#compare(other, member) < 0) place++;
    return place;
  }

  /** One step of quicksort. The pivot is random, so that no order of names is slow. */
  #split(start: number, end: number): void {
    const members = this.#members;
    const compare = this.#compare;
    if (end - start <= SORTED_WHOLE) {
      members.subarray(start, end).sort(compare);
      this.#settled.fill(1, start, end);
      return;
    }
    const chosen = start + Math.floor(Math.random() * (end - start));
    const pivot = members[chosen] as number;
    members[chosen] = members[end - 1] as number;
    let cut = start;
    for (let at = start; at < end - 1; at++) {
      const member = members[at] as number;
      if (compare(member, pivot) > 0) continue;
      members[at] = members[cut] as number;
      members[cut++] = member;
    }
    members[end - 1] = members[cut] as number;
    members[cut] = pivot;
    this.#settled[cut] = 1;
  }
}
