import type { SortKey } from '../../../shared/contract/inventory.ts';
import type { Folder } from '../../catalog/folders.ts';
import { growthOfChildren } from '../growth.ts';
import { Contents, type Member, sizeOf } from './contents.ts';
import { growthOfMember, newestOf } from './describe-item.ts';
import type { View } from './view.ts';

export interface SortedContents {
  contents: Contents;
  /** The members' numbers, in the order asked for. */
  order: Uint32Array;
  growth: Map<string, number>;
}

const PLAIN = /^[ -~]*$/;
const DIGITS = /\d+/g;

/** Sorts as people expect, `b2` before `B10`, several times faster than a collator does on half a million names. */
function nameKey(name: string): string {
  const folded = PLAIN.test(name) ? name : name.normalize('NFD').replace(/\p{M}/gu, '');
  return folded.toLowerCase().replace(DIGITS, (digits) => {
    const value = digits.replace(/^0+/, '');
    return `0${String.fromCharCode(value.length)}${value}`;
  });
}

function orderByName(contents: Contents): Uint32Array {
  const keys: string[] = [];
  contents.forEach((entry) => void keys.push(nameKey(entry.name)));
  return numbered(keys.length).sort((a, b) =>
    (keys[a] ?? '') < (keys[b] ?? '') ? -1 : keys[a] === keys[b] ? a - b : 1,
  );
}

function orderByFigure(contents: Contents, figureOf: (member: Member) => number): Uint32Array {
  const figures: number[] = [];
  contents.forEach((entry, folder) => {
    const figure = figureOf({ entry, folder });
    figures.push(Number.isNaN(figure) ? -Number.MAX_VALUE : figure);
  });
  return numbered(figures.length).sort((a, b) => (figures[b] ?? 0) - (figures[a] ?? 0) || a - b);
}

const numbered = (count: number) => new Uint32Array(count).map((_, index) => index);

// A list that scrolls asks for page after page of the same folder.
const remembered = new WeakMap<View['store'], { key: string; sorted: SortedContents }>();

export function sortedContents(view: View, folder: Folder, sort: SortKey, reverse: boolean): SortedContents {
  const { store, baseline } = view;
  const key = [store.catalog.revision(), folder.id, sort, reverse].join();
  const last = remembered.get(store);
  if (last?.key === key) return last.sorted;

  const contents = new Contents(store.catalog, folder.id);
  const growth = baseline ? growthOfChildren(store, folder, baseline.scan) : new Map<string, number>();
  const figures: Record<Exclude<SortKey, 'name'>, (member: Member) => number> = {
    allocated: ({ entry, folder }) => sizeOf(entry, folder, 'allocated'),
    logical: ({ entry, folder }) => sizeOf(entry, folder, 'logical'),
    modified: ({ entry, folder }) => newestOf(entry, folder),
    change: (member) => growthOfMember(view, member, growth.size ? growth.get(member.entry.name) : undefined) || 0,
  };
  const order = sort === 'name' ? orderByName(contents) : orderByFigure(contents, figures[sort]);
  const sorted = { contents, order: reverse ? order.reverse() : order, growth };
  remembered.set(store, { key, sorted });
  return sorted;
}
