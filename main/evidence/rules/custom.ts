import { join } from 'node:path';
import * as z from 'zod/mini';
import { type Failure, StowageError } from '../../../shared/failure.ts';
import type { Machine } from '../machine.ts';
import type { Rule } from './rule.ts';

const name = z.string().check(z.regex(/^(?!\.\.?$)[^/\\\0]+$/));
const names = z.array(name).check(z.minLength(1));
const text = z.string().check(z.minLength(1), z.maxLength(500));

const row = z.strictObject({
  id: z.string().check(z.regex(/^[a-z0-9][a-z0-9-]{0,63}$/)),
  title: z.optional(text),
  tool: z.optional(text),
  folders: z.optional(names),
  beside: z.optional(names),
  inside: z.optional(names),
  paths: z.optional(z.array(z.string().check(z.regex(/^(~?[\\/]|[a-z]:[\\/])[^\0]+$/i))).check(z.minLength(1))),
  restore: z.optional(text),
  clean: z.optional(text),
});
const schema = z.strictObject({ rules: z.array(row).check(z.maxLength(1000)) });

/** `*.ext` stands for any name that ends so. */
const toPattern = (written: string) =>
  written.startsWith('*') ? new RegExp(`${written.slice(1).replace(/[^\w]/g, '\\$&')}$`) : written;

function parseRules(content: string, path: string): Rule[] {
  const invalid = (
    code: 'rules-field' | 'rules-unknown-field' | 'rules-marker' | 'rules-repeated',
    field: PropertyKey[],
  ) => new StowageError(code, { path, field: z.core.toDotPath(field) || 'rules' });
  let json: unknown;
  try {
    json = JSON.parse(content.replace(/^\ufeff/, ''));
  } catch (error) {
    throw new StowageError('rules-syntax', { path, detail: error instanceof Error ? error.message : '' });
  }
  const parsed = schema.safeParse(json);
  const [issue] = parsed.error?.issues ?? [];
  if (issue?.code === 'unrecognized_keys')
    throw invalid('rules-unknown-field', [...issue.path, ...issue.keys.slice(0, 1)]);
  if (!parsed.success) throw invalid('rules-field', issue?.path ?? []);
  return parsed.data.rules.map(
    ({ id, title, tool, folders, beside, inside, paths, restore, clean }, index, rows): Rule => {
      if (rows.findIndex((other) => other.id === id) < index) throw invalid('rules-repeated', ['rules', index, 'id']);
      if (folders ? !beside && !inside : !paths)
        throw invalid('rules-marker', ['rules', index, folders ? 'beside' : 'folders']);
      return {
        id: `custom:${id}`,
        category: 'custom',
        tool: tool ?? null,
        named: folders,
        places: paths && (({ machine }) => paths.flatMap((written) => machine.absolute(written))),
        beside: beside?.map(toPattern),
        inside: inside?.map(toPattern),
        refine: () => ({ label: title ?? id }),
        regenerability: 'uncertain',
        recoverability: restore ? 'rebuild' : 'manual',
        restore,
        clean,
      };
    },
  );
}

/** The person's own rules. A file with a fault gives none, and the failure. */
export function readCustomRules(stateFolder: string | null, machine: Machine): { rules: Rule[]; failure?: Failure } {
  if (stateFolder === null) return { rules: [] };
  const path = join(stateFolder, 'rules.json');
  const read = machine.read(path);
  try {
    if (read.status === 'unavailable')
      throw new StowageError('path-unreadable', { path, code: read.detail ?? read.reason });
    return { rules: read.value ? parseRules(read.value.toString(), path) : [] };
  } catch (error) {
    if (error instanceof StowageError) return { rules: [], failure: error.failure };
    throw error;
  }
}
