import * as z from 'zod/mini';
import { StowageError } from '../../../shared/failure.ts';

/** Whole, as the listings need. Past 2^53 it is no longer exact, and still the right size to show. */
export const whole = z.number().check(z.refine(Number.isInteger));
export const size = whole.check(z.minimum(0), z.maximum(2 ** 64));

/** What is not known is left out of a file. */
export const known = (value: number): number | undefined => (Number.isNaN(value) ? undefined : value);

/** `entry` counts from 1, and tells a person how far into the file to look. */
export function checked<Schema extends z.ZodMiniType>(
  schema: Schema,
  value: unknown,
  where: { file: string; entry: number },
): z.output<Schema> {
  const { data, error } = schema.safeParse(value);
  if (!error) return data as z.output<Schema>;
  const field = error.issues[0]?.path.join('.');
  throw field ? new StowageError('import-bad-field', { ...where, field }) : new StowageError('import-damaged', where);
}
