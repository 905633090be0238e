import { StowageError } from '../../shared/failure.ts';
import { type Exclusion, PRESETS, type Preset } from '../../shared/model/settings.ts';
import type { Store } from '../catalog/store.ts';
import { fromStored, type StoredName, toStored } from '../catalog/stored-name.ts';
import { platform } from '../platform/index.ts';
import { childPath } from '../platform/paths.ts';

const PRESET_PATTERNS: Record<Preset, () => string[]> = {
  system: () => platform.systemFolders().map((folder) => childPath(folder, '')),
  node_modules: () => ['node_modules/'],
  build: () => ['build/', 'dist/', 'target/', '.next/', 'DerivedData/'],
  cache: () => ['.cache/', 'Caches/', '__pycache__/'],
};

export function listExclusions(store: Store): Exclusion[] {
  const rows = store.state.rows<{ pattern: StoredName; enabled: number }>('SELECT * FROM exclusion ORDER BY rowid');
  const chosen = new Map(rows.map(({ pattern, enabled }) => [fromStored(pattern), enabled === 1]));
  const presets = PRESETS.flatMap((preset) =>
    PRESET_PATTERNS[preset]().map((pattern) => ({
      pattern,
      preset,
      enabled: chosen.get(pattern) ?? preset === 'system',
    })),
  );
  for (const { pattern } of presets) chosen.delete(pattern);
  return [...[...chosen].map(([pattern, enabled]) => ({ pattern, preset: null, enabled })), ...presets];
}

export const activePatterns = (store: Store): string[] =>
  listExclusions(store).flatMap(({ pattern, enabled }) => (enabled ? [pattern] : []));

export function setExclusions(store: Store, patterns: string[], enabled: boolean): void {
  const sql = 'INSERT INTO exclusion VALUES (?, ?) ON CONFLICT DO UPDATE SET enabled = excluded.enabled';
  store.state.write(() => {
    for (const pattern of patterns) store.state.run(sql, toStored(pattern), +enabled);
  });
}

export function setPreset(store: Store, preset: Preset, enabled: boolean): void {
  setExclusions(store, PRESET_PATTERNS[preset](), enabled);
}

/** A preset's pattern stays in the list, turned off. */
export function removeExclusion(store: Store, pattern: string): void {
  const exclusion = listExclusions(store).find((other) => other.pattern === pattern);
  if (!exclusion) throw new StowageError('unknown-exclusion', { pattern });
  if (exclusion.preset) setExclusions(store, [pattern], false);
  else store.state.run('DELETE FROM exclusion WHERE pattern = ?', toStored(pattern));
}
