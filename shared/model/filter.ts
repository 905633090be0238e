import * as z from 'zod/mini';
import { KIND_NAMES } from '../content-kind.ts';
import { StowageError } from '../failure.ts';
import { parseSize, parseTime } from '../typed.ts';
import type { CloudState } from './cloud.ts';

/** The size that a map, a ranking or a filter goes by. */
export const MEASURES = ['allocated', 'logical'] as const;
export type Measure = (typeof MEASURES)[number];

export const CLOUD_STATES = [
  'NOT_CLOUD',
  'CLOUD_ONLY',
  'DOWNLOADED',
  'SYNCED_LOCAL',
  'PINNED_LOCAL',
  'ERROR_OR_CONFLICT',
  'CLOUD_UNKNOWN',
] as const satisfies CloudState[];

const typed = z.optional(z.string().check(z.maxLength(100)));

/** Sizes and times are text, as `shared/typed.ts` reads it. Every part must hold; an empty part always does. */
export const filterSchema = z.strictObject({
  minSize: typed,
  maxSize: typed,
  /** By the last modification, which for a folder is that of anything in it. */
  olderThan: typed,
  newerThan: typed,
  kinds: z.optional(z.array(z.enum(KIND_NAMES))),
  cloud: z.optional(z.array(z.enum(CLOUD_STATES))),
});
export type Filter = z.infer<typeof filterSchema>;

const PARSERS = { minSize: parseSize, maxSize: parseSize, olderThan: parseTime, newerThan: parseTime };
export type TypedPart = keyof typeof PARSERS;
export const TYPED_PARTS = Object.keys(PARSERS) as TypedPart[];

/** `undefined` if the part is empty, and `null` if it cannot be read. */
export function readPart(filter: Filter, part: TypedPart): number | null | undefined {
  const text = filter[part]?.trim();
  return text ? PARSERS[part](text) : undefined;
}

/** Bytes, or milliseconds since 1970. */
export function boundOf(filter: Filter, part: TypedPart): number | undefined {
  const bound = readPart(filter, part);
  if (bound !== null) return bound;
  throw new StowageError(PARSERS[part] === parseSize ? 'bad-size' : 'bad-time', { text: filter[part] ?? '' }, 'usage');
}

export const isFiltering = (filter: Filter): boolean =>
  Object.values(filter).some((part) => (typeof part === 'string' ? part.trim() : part)?.length);
