import * as z from 'zod/mini';
import { filterSchema, MEASURES } from '../model/filter.ts';
import type { Matches, Ranking } from '../model/search.ts';
import { type Page, paging, path, takes } from './operation.ts';

export const SEARCH_SORT_KEYS = ['allocated', 'logical', 'name', 'modified'] as const;
export const LONGEST_SEARCH = 1000;

export const filtering = { filter: z._default(filterSchema, {}), size: z._default(z.enum(MEASURES), 'allocated') };

/** Answers after a moment with what there is so far, for a caller that will ask again. */
export const hurry = z._default(z.boolean(), false);

/** Without a path, they cover every root. A package is one item, unless the setting `scanPackages` is on. */
export const search = {
  /** Words, which must all be in a name, or a glob. With no text it lists files, and no folders. */
  'search.find': takes({
    text: z._default(z.string().check(z.maxLength(LONGEST_SEARCH)), ''),
    path: z.optional(path),
    ...filtering,
    /** By default, `size`. */
    sort: z.optional(z.enum(SEARCH_SORT_KEYS)),
    reverse: z._default(z.boolean(), false),
    hurry,
    ...paging,
  }).gives<Matches & Page>(),
  /** The largest files. It passes over most folders, so it is quick and knows no total. */
  'search.largest': takes({ path: z.optional(path), ...filtering, ...paging }).gives<Ranking & Pick<Page, 'next'>>(),
};
