import { StowageError } from '../../shared/failure.ts';
import type { Assessment } from '../../shared/model/findings.ts';
import type { Store } from '../catalog/store.ts';
import { Assessor } from './assess.ts';
import { namedPath } from './named-path.ts';

/** The evidence for one path, collected now. What no rule recognises is judged as if picked by hand. */
export async function explain(store: Store, written: string, signal: AbortSignal): Promise<Assessment> {
  const assessor = new Assessor(store, signal);
  const path = namedPath(store, written);
  const { tree } = assessor.scene();
  if (!tree.holds(path)) throw new StowageError('not-approved', { path });
  const [assessment] = tree.at(path) ? await assessor.assess([{ path }]) : [];
  if (!assessment) throw new StowageError('not-scanned', { path });
  return assessment;
}
