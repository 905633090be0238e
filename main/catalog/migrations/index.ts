import { cleanupTables } from './1/cleanup.ts';
import { duplicatesTables } from './1/duplicates.ts';
import { findingsTables } from './1/findings.ts';
import { insightTables } from './1/insight.ts';
import { inventoryTables } from './1/inventory.ts';
import { journalTables } from './1/journal.ts';
import { reportsTables } from './1/reports.ts';
import { searchTables } from './1/search.ts';

const FIRST = [
  inventoryTables,
  searchTables,
  findingsTables,
  duplicatesTables,
  cleanupTables,
  reportsTables,
  insightTables,
];

export const catalogMigrations = [FIRST.map(({ catalog }) => catalog).join('\n')];
export const stateMigrations = [FIRST.map(({ state }) => state).join('\n')];
export const journalMigrations = [journalTables];
