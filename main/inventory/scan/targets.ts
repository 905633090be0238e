import { StowageError } from '../../../shared/failure.ts';
import type { Store } from '../../catalog/store.ts';
import { type Place, scopeOf } from '../place.ts';

/** No paths means every approved root. */
export function scanTargets(store: Store, paths: string[]): Place[] {
  const targets = paths.length === 0 ? scopeOf(store, undefined) : paths.flatMap((path) => scopeOf(store, path));
  if (targets.length === 0) throw new StowageError('no-roots');
  return targets;
}
