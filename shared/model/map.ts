import { KIND_NAMES } from '../content-kind.ts';
import { DAY_MS } from '../typed.ts';
import { CLOUD_STATES } from './filter.ts';
import type { ItemType } from './item.ts';

/** What the map's colours can stand for, and the shades of each in the order of its key. */
export const SHADES = {
  kind: KIND_NAMES,
  age: ['week', 'month', 'year', 'years', 'older', 'unknown'],
  growth: ['new', 'grew', 'same', 'shrank', 'unknown'],
  cloud: CLOUD_STATES,
} as const;

export type Colouring = keyof typeof SHADES;
export const COLOURINGS = Object.keys(SHADES) as Colouring[];
export type Shade = (typeof SHADES)[Colouring][number];

/** Where each shade of age ends. */
export const AGE_LIMITS_MS = [7, 30.4375, 365.25, 3 * 365.25, Number.POSITIVE_INFINITY].map((days) => days * DAY_MS);

/** A box in the treemap. `rest` stands for the siblings that are too small to draw. */
export interface MapNode {
  name: string;
  type: ItemType | 'rest';
  bytes: number;
  /** By type, a folder has the shade of most of its bytes, and `unknown` until that has been worked out. */
  shade: Shade;
  /** For `rest`, how many items it stands for. */
  count?: number;
  lowerBound?: true;
  children?: MapNode[];
}
