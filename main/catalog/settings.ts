import { DEFAULT_SETTINGS, type Settings } from '../../shared/model/settings.ts';
import type { Store } from './store.ts';

export function readSettings(store: Store): Settings {
  const rows = store.state.rows<{ name: string; value: string }>('SELECT name, value FROM setting');
  return { ...DEFAULT_SETTINGS, ...Object.fromEntries(rows.map(({ name, value }) => [name, JSON.parse(value)])) };
}

export function writeSettings(store: Store, changes: Partial<Settings>): void {
  store.state.write(() => {
    for (const [name, value] of Object.entries(changes)) {
      if (value !== undefined)
        store.state.run('INSERT OR REPLACE INTO setting VALUES (?, ?)', name, JSON.stringify(value));
    }
  });
}
