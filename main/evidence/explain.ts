import { StowageError } from '../../shared/failure.ts';
import type { Assessment } from '../../shared/model/findings.ts';
import type { Store } from '../catalog/store.ts';
import { findImported } from '../inventory/place.ts';
import { Assessor } from './assess.ts';
import { namedPath } from './named-path.ts';

/** The evidence for one path, collected now. What no rule recognises is judged as if picked by hand. */
export async function explain(store: Store, written: string, signal: AbortSignal): Promise<Assessment> {
  const assessor = new Assessor(store, signal);
  const isImported = findImported(store, written) !== undefined;
  const path = isImported ? written : namedPath(store, written);
  const { tree } = assessor.scene();
  const [assessment] = isImported || tree.at(path) ? await assessor.assess([{ path }]) : [];
  if (!assessment) throw new StowageError(tree.holds(path) ? 'not-scanned' : 'not-approved', { path });
  return assessment;
}
