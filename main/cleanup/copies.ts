import { StowageError } from '../../shared/failure.ts';
import type { Picked } from '../../shared/model/cleanup.ts';
import type { Store } from '../catalog/store.ts';
import { copiesOf } from '../duplicates/stored.ts';
import { platform } from '../platform/index.ts';
import { hangingPaths } from '../platform/mount-table.ts';
import { orNull } from '../platform/system-error.ts';

/** The copies that the last comparison would suggest if this one is kept: none in a backup, and none that a program needs. */
export function copiesToPick(store: Store, written: string): Picked[] {
  const keeper = orNull(() => platform.resolve(written, hangingPaths(platform.mounts()))) ?? written;
  const extra = copiesOf(store, keeper)?.filter(({ role }) => role === 'extra') ?? [];
  if (extra.length === 0) throw new StowageError('no-copies', { path: keeper }, 'refused');
  return extra.map(({ path }) => ({ path, keeper }));
}
