import type { Schema } from './connection.ts';
import { catalogMigrations, journalMigrations, stateMigrations } from './migrations/index.ts';

export const SCHEMAS = {
  /** What scans saw. It can be rebuilt. */
  catalog: { file: 'catalog.db', migrations: catalogMigrations, pageBytes: 16_384, synchronous: 'NORMAL' },
  /** What the person decided. It is never discarded. */
  state: { file: 'state.db', migrations: stateMigrations, pageBytes: 4096, synchronous: 'FULL' },
  /** Jobs and their events, apart from both so that a cancel waits neither for a scan's commit nor for the disk. */
  journal: { file: 'journal.db', migrations: journalMigrations, pageBytes: 4096, synchronous: 'OFF' },
} satisfies Record<string, Schema>;

export type DatabaseName = keyof typeof SCHEMAS;
