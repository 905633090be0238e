// Our own export is lines of JSON: a header, each tree's entries in the order of a walk, and a line that counts them.
import * as z from 'zod/mini';
import { terms } from '../../../shared/messages/en/terms.ts';
import type { Provider } from '../../../shared/model/cloud.ts';
import { SKIP_REASONS } from '../../../shared/model/coverage.ts';
import { size, whole } from './fields.ts';

export const SCHEMA = 'stowage.export/v1';

/** In the order of `CloudMark`. */
export const CLOUD_MARKS = ['none', 'placeholder', 'synced', 'pinned'] as const;

const provider = z.enum(Object.keys(terms.provider) as Provider[]);
/** Microseconds since 1970. */
const time = z.optional(whole);

export const entryLine = z.object({
  depth: z.int().check(z.minimum(0)),
  name: z.string(),
  type: z.enum(['file', 'directory', 'symlink', 'special']),
  logicalBytes: z.optional(size),
  allocatedBytes: size,
  modified: time,
  changed: time,
  created: time,
  accessed: time,
  links: z.optional(size),
  inode: z.optional(z.string()),
  target: z.optional(z.string()),
  hidden: z.optional(z.boolean()),
  cloud: z.optional(z.enum(CLOUD_MARKS)),
  error: z.optional(z.string().check(z.regex(/^\w{1,40}$/))),
  skipped: z.optional(z.enum(SKIP_REASONS)),
});

/** What a line of depth 0 has besides. */
export const topLine = z.object({
  scannedAt: z.nullable(
    z.pipe(
      z.iso.datetime({ offset: true }),
      z.transform((time) => new Date(time).toISOString()),
    ),
  ),
  cloudMount: z.nullable(provider),
  syncRoots: z.array(z.object({ names: z.array(z.string()), provider })),
});

export const lastLine = z.object({ end: z.literal(true), entries: z.int() });
