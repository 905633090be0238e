// A model's translation. docs/languages.md has its glossary.
import type { en } from '../index.ts';
import { cleanup } from './cleanup.ts';
import { cli } from './cli.ts';
import { duplicates } from './duplicates.ts';
import { failures } from './failures.ts';
import { findings } from './findings.ts';
import { insight } from './insight.ts';
import { reports } from './reports.ts';
import { search } from './search.ts';
import { terms } from './terms.ts';
import { usage } from './usage.ts';
import { window } from './window/index.ts';

/** Every English key, except the singulars, which Chinese does not have. */
type Translated<English> = English extends string
  ? string
  : { [Key in keyof English as Exclude<Key, `${string}_one`>]: Translated<English[Key]> };

export const zh: Translated<typeof en> = {
  cli,
  usage,
  failures,
  terms,
  window,
  search,
  findings,
  duplicates,
  cleanup,
  reports,
  insight,
};
