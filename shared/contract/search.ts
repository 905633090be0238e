import * as z from 'zod/mini';
import { filterSchema, MEASURES } from '../model/filter.ts';
import type { Matches, Ranking } from '../model/search.ts';
import { type Page, paging, path, takes } from './operation.ts';

export const SEARCH_SORT_KEYS = ['allocated', 'logical', 'name', 'modified'] as const;
export const LONGEST_SEARCH = 1000;

/** `volume` keeps to the roots on the volume with that key. */
const scope = { path: z.optional(path), volume: z.optional(path) };
const filtering = { filter: z._default(filterSchema, {}), size: z._default(z.enum(MEASURES), 'allocated') };

/** Without a path, they cover every root. A package is one item, unless the setting `scanPackages` is on. */
export const search = {
  /** Words, which must all be in a name, or a glob. With no text it lists files, and no folders. */
  'search.find': takes({
    text: z._default(z.string().check(z.maxLength(LONGEST_SEARCH)), ''),
    ...scope,
    ...filtering,
    /** By default, `size`. */
    sort: z.optional(z.enum(SEARCH_SORT_KEYS)),
    reverse: z._default(z.boolean(), false),
    /** Answers after a moment with what there is so far, for a caller that will ask again. */
    hurry: z._default(z.boolean(), false),
    ...paging,
  }).gives<Matches & Page>(),
  /** The largest files. It passes over most folders, so it is quick and knows no total. */
  'search.largest': takes({ ...scope, ...filtering, ...paging }).gives<Ranking & Pick<Page, 'next'>>(),
};
