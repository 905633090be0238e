import { activity } from './activity.ts';
import { cleanup } from './cleanup.ts';
import { commands } from './commands.ts';
import { coverage } from './coverage.ts';
import { duplicates } from './duplicates.ts';
import { explorer } from './explorer.ts';
import { findings } from './findings.ts';
import { growth } from './growth.ts';
import { insight } from './insight.ts';
import { jobs } from './jobs.ts';
import { parts } from './parts.ts';
import { places } from './places.ts';
import { reports } from './reports.ts';
import { roots } from './roots.ts';
import { scan } from './scan.ts';
import { search } from './search.ts';
import { settings } from './settings.ts';
import { shell } from './shell.ts';

export const window = {
  activity,
  jobs,
  findings,
  duplicates,
  reports,
  cleanup,
  insight,
  commands,
  coverage,
  explorer,
  growth,
  parts,
  places,
  roots,
  scan,
  search,
  settings,
  shell,
};
