import type { KeepReason } from '../../shared/model/duplicates.ts';
import { type CopyPlaces, Trait } from './copy-places.ts';

type Measure = (copy: number) => number;

/** Chooses the copy to keep from some that are equal. */
export class KeeperRule {
  readonly #places: CopyPlaces;
  /** In order of weight. Each measure is lowest for the copies that it favours. */
  readonly #measures: [KeepReason, Measure][];

  constructor(places: CopyPlaces, isInDuplicateFolder: (copy: number) => boolean) {
    const { links, modified } = places.comparison.copies;
    const having = (trait: number) => (copy: number) => places.traits(copy) & trait;
    const lacking = (trait: number) => (copy: number) => ~places.traits(copy) & trait;
    this.#places = places;
    this.#measures = [
      ['outside-duplicate-folder', (copy) => Number(isInDuplicateFolder(copy))],
      ['not-program', having(Trait.program)],
      ['not-backup', having(Trait.backup)],
      ['root', lacking(Trait.root)],
      ['preferred-root', lacking(Trait.preferred)],
      ['outside-downloads', having(Trait.downloads)],
      ['plain-name', (copy) => Number(places.hasCopyName(copy))],
      ['linked', (copy) => Number((links[copy] as number) <= 1)],
      ['oldest', (copy) => modified[copy] || 0],
      ['shortest-path', (copy) => places.pathLength(copy)],
    ];
  }

  /** `copies` are of at least two files. */
  choose(copies: number[]): { keeper: number; reason: KeepReason } {
    const { file } = this.#places.comparison.copies;
    const best = copies.slice();
    let decisive: KeepReason | undefined;
    for (const [reason, measure] of this.#measures) {
      keepLowest(best, measure);
      // The names of one file lie together.
      if (file[best[0] as number] === file[best.at(-1) as number]) decisive ??= reason;
      if (best.length === 1) break;
    }
    const path = (copy: number) => this.#places.path(copy);
    return { keeper: best.reduce((a, b) => (path(b) < path(a) ? b : a)), reason: decisive ?? 'first-path' };
  }
}

function keepLowest(copies: number[], measure: Measure): void {
  let least = Number.POSITIVE_INFINITY;
  let kept = 0;
  for (const copy of copies) {
    const value = measure(copy);
    if (value < least) kept = 0;
    if (value <= least) copies[kept++] = copy;
    least = Math.min(least, value);
  }
  copies.length = kept;
}
