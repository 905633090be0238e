import type { Cli } from '../command.ts';
import { declareCleanup } from './cleanup.ts';
import { declareConfig } from './config.ts';
import { declareCoverage } from './coverage.ts';
import { declareDuplicates } from './duplicates.ts';
import { declareExclusions } from './exclusions.ts';
import { declareFindings } from './findings.ts';
import { declareGrowth } from './growth.ts';
import { declareInsight } from './insight.ts';
import { declareJobs } from './jobs.ts';
import { declareLs } from './ls.ts';
import { declareReports } from './reports.ts';
import { declareRoots } from './roots.ts';
import { declareScan } from './scan.ts';
import { declareSearch } from './search.ts';
import { declareWindow } from './window.ts';

/** In the order of the help. */
export const COMMANDS: ((cli: Cli) => void)[] = [
  declareWindow,
  declareRoots,
  declareScan,
  declareLs,
  declareSearch,
  declareCoverage,
  declareGrowth,
  declareInsight,
  declareFindings,
  declareDuplicates,
  declareCleanup,
  declareReports,
  declareExclusions,
  declareJobs,
  declareConfig,
];
