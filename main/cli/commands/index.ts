import type { Cli } from '../command.ts';
import { declareConfig } from './config.ts';
import { declareCoverage } from './coverage.ts';
import { declareExclusions } from './exclusions.ts';
import { declareGrowth } from './growth.ts';
import { declareJobs } from './jobs.ts';
import { declareLs } from './ls.ts';
import { declareRoots } from './roots.ts';
import { declareScan } from './scan.ts';
import { declareWindow } from './window.ts';

/** In the order of the help. */
export const COMMANDS: ((cli: Cli) => void)[] = [
  declareWindow,
  declareRoots,
  declareScan,
  declareLs,
  declareCoverage,
  declareGrowth,
  declareExclusions,
  declareJobs,
  declareConfig,
];
