import { activity } from './activity.ts';
import { coverage } from './coverage.ts';
import { explorer } from './explorer.ts';
import { growth } from './growth.ts';
import { parts } from './parts.ts';
import { places } from './places.ts';
import { roots } from './roots.ts';
import { scan } from './scan.ts';
import { settings } from './settings.ts';
import { shell } from './shell.ts';

export const window = { activity, coverage, explorer, growth, parts, places, roots, scan, settings, shell } as const;
