import type { Copy, DuplicateGroup, Section } from '../../shared/model/duplicates.ts';
import { isoTime } from '../../shared/time.ts';
import { Suggestions, type Verdict } from './suggestions.ts';

export interface GroupFilter {
  section?: Section;
  /** Folder groups that lie inside others are left out with `directory`, since those say it all. */
  type?: DuplicateGroup['type'];
}

/** The groups as people and scripts get them. Paths are only put together for what is asked for. */
export class Groups extends Suggestions {
  readonly #lists = new Map<string, Verdict[]>();

  /** What frees most comes first, and then what repeats most. */
  list({ section, type }: GroupFilter): Verdict[] {
    const key = `${section} ${type}`;
    const { logical } = this.places.comparison.groups;
    const repeated = ({ group, copies }: Verdict) => (logical[group] as number) * (copies.length - 1);
    const isWanted = (verdict: Verdict) =>
      (type === undefined || this.#typeOf(verdict) === type) &&
      (section ? verdict.section === section : type === 'file' || verdict.section !== 'in-folder');
    const list =
      this.#lists.get(key) ??
      this.verdicts
        .filter((verdict): verdict is Verdict => verdict !== undefined && isWanted(verdict))
        .sort((a, b) => b.reclaimable - a.reclaimable || repeated(b) - repeated(a));
    this.#lists.set(key, list);
    return list;
  }

  byId(id: string): Verdict | undefined {
    return this.verdicts[this.places.comparison.ids.indexOf(id)];
  }

  byPath(path: string): { verdict: Verdict; copy: number } | undefined {
    const copy = this.places.find(path);
    if (copy === undefined || !this.places.isPresent(copy)) return undefined;
    const verdict = this.verdicts[this.places.comparison.groups.copiesEnd.findIndex((end) => copy < end)];
    return verdict && { verdict, copy };
  }

  idOf({ group }: Verdict): string {
    return this.places.comparison.ids[group] as string;
  }

  /** The keeper first. */
  inOrder({ keeper, copies }: Verdict): number[] {
    return copies[0] === keeper ? copies : [keeper].concat(copies.filter((copy) => copy !== keeper));
  }

  /** With the first `mostPaths` of its paths; 0 for all. */
  describe(verdict: Verdict, mostPaths: number): DuplicateGroup {
    const { group, copies, section, reason, reclaimable, upTo } = verdict;
    const { logical, files } = this.places.comparison.groups;
    const listed = this.inOrder(verdict).slice(0, mostPaths || undefined);
    const paths = listed.map((copy) => this.places.path(copy));
    const isExtra = (copy: number) => this.roleOf(copy, verdict) === 'extra';
    return {
      id: this.idOf(verdict),
      type: this.#typeOf(verdict),
      section,
      logicalBytes: logical[group] as number,
      files: files[group] as number,
      count: copies.length,
      paths,
      keeper: paths[0] as string,
      keepReason: reason,
      suggested: paths.filter((_, at) => isExtra(listed[at] as number)),
      suggestedCount: verdict.extras,
      reclaimableBytes: reclaimable,
      upTo,
    };
  }

  describeCopy(copy: number, standing: Pick<Verdict, 'keeper' | 'intended'>): Copy {
    const { bytes, links, modified } = this.places.comparison.copies;
    return {
      path: this.places.path(copy),
      role: this.roleOf(copy, standing),
      inDuplicateFolder: this.isInDuplicateFolder(copy),
      bytes: bytes[copy] as number,
      hardLinked: (links[copy] as number) > 1,
      modifiedAt: isoTime((modified[copy] as number) / 1000),
    };
  }

  #typeOf({ group }: Verdict): DuplicateGroup['type'] {
    return group < this.places.comparison.folderGroups ? 'directory' : 'file';
  }
}
