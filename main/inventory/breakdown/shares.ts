import { type ContentKind, KIND_NAMES } from '../../../shared/content-kind.ts';
import { AGE_BANDS, type AgeBand, type Breakdown, type Share } from '../../../shared/model/overview.ts';
import { isoTime } from '../../../shared/time.ts';
import { DAY_MS } from '../../../shared/typed.ts';

type Figures = [files: number, logical: number, allocated: number];
/** Days since 1970; `null` for a time that is not known. */
type Day = number | null;

const today = () => Math.floor(Date.now() / DAY_MS);

function addTo<Key>(shares: Map<Key, Figures>, key: Key, files: number, logical: number, allocated: number): void {
  const figures = shares.get(key);
  if (!figures) shares.set(key, [files, logical, allocated]);
  else {
    figures[0] += files;
    figures[1] += logical;
    figures[2] += allocated;
  }
}

const toShare = ([files, logicalBytes, allocatedBytes]: Figures = [0, 0, 0]): Share => ({
  files,
  logicalBytes,
  allocatedBytes,
});

/** Files summed by their kind and by their day. Days, unlike ages, stay true as time passes. */
export class Shares {
  folderBytes = 0;
  #byKind = new Map<ContentKind, Figures>();
  #byDay = new Map<Day, Figures>();
  // What is past the last band can only grow older, so few days are told apart.
  readonly #oldest = today() - AGE_BANDS.twoYears;

  static parse(text: string): Shares {
    const shares = new Shares();
    const [folderBytes, byKind, byDay] = JSON.parse(text);
    shares.folderBytes = folderBytes;
    shares.#byKind = new Map(byKind);
    shares.#byDay = new Map(byDay);
    return shares;
  }

  static together(parts: Shares[]): Shares {
    return parts.reduce((sum, part) => sum.add(part), new Shares());
  }

  toString(): string {
    return JSON.stringify([this.folderBytes, [...this.#byKind], [...this.#byDay]]);
  }

  /** `modified` is in microseconds. */
  count(kind: ContentKind, modified: number, logical: number, allocated: number): void {
    const day = Number.isNaN(modified) ? null : Math.max(Math.floor(modified / 1000 / DAY_MS), this.#oldest);
    addTo(this.#byKind, kind, 1, logical, allocated);
    addTo(this.#byDay, day, 1, logical, allocated);
  }

  /** Counts all that a package holds as one file. */
  countAsOne(kind: ContentKind, modified: number, contents: Shares): void {
    const sumOf = (figure: 1 | 2) => contents.#byKind.values().reduce((sum, figures) => sum + figures[figure], 0);
    this.count(kind, modified, sumOf(1), sumOf(2) + contents.folderBytes);
  }

  add(other: Shares): this {
    this.folderBytes += other.folderBytes;
    for (const [kind, figures] of other.#byKind) addTo(this.#byKind, kind, ...figures);
    for (const [day, figures] of other.#byDay) addTo(this.#byDay, day, ...figures);
    return this;
  }

  toBreakdown(): Breakdown {
    const bands = [...Object.entries(AGE_BANDS), ['older', Number.POSITIVE_INFINITY] as const].map(([age, days]) => ({
      age: age as AgeBand,
      first: today() - days + 1,
    }));
    const byBand = new Map<AgeBand, Figures>();
    for (const [day, figures] of this.#byDay) {
      addTo(byBand, bands.find(({ first }) => day !== null && day >= first)?.age ?? 'unknown', ...figures);
    }
    const startOf = (index: number) => isoTime((bands[index]?.first ?? Number.NaN) * DAY_MS);
    const unknown = byBand.get('unknown');
    return {
      byType: KIND_NAMES.filter((type) => this.#byKind.has(type))
        .map((type) => ({ type, ...toShare(this.#byKind.get(type)) }))
        .sort((a, b) => b.allocatedBytes - a.allocatedBytes),
      byAge: [
        ...bands.map(({ age }, at) => ({
          age,
          ...toShare(byBand.get(age)),
          newerThan: startOf(at),
          olderThan: startOf(at - 1),
        })),
        ...(unknown ? [{ age: 'unknown' as const, ...toShare(unknown), newerThan: null, olderThan: null }] : []),
      ],
      folderBytes: this.folderBytes,
    };
  }
}
