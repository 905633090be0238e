// What the person has said about paths and findings. It is kept in state.db, so it outlasts the catalog.
import type { Store } from '../catalog/store.ts';
import { fromStored, type StoredName, toStored } from '../catalog/stored-name.ts';

type Choice = 'protected' | 'dismissed';

export const chosen = (store: Store, choice: Choice): string[] =>
  store.state
    .column<StoredName>('SELECT subject FROM choice WHERE choice = ? ORDER BY subject', choice)
    .map(fromStored);

/** False if it was that way already. */
export function choose(store: Store, choice: Choice, subject: string, on: boolean): boolean {
  const sql = on ? 'INSERT OR IGNORE INTO choice VALUES (?, ?)' : 'DELETE FROM choice WHERE choice = ? AND subject = ?';
  return store.state.run(sql, choice, toStored(subject)) > 0;
}
