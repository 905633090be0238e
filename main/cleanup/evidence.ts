// How a cleanup asks the one collector, whose policy is the only one.
import type { Assessment, Reason } from '../../shared/model/findings.ts';
import { madeRoom } from '../catalog/reserve.ts';
import { Assessor } from '../evidence/assess.ts';
import { type Refresh, refreshCatalog } from './refresh.ts';
import type { Work } from './work.ts';

interface Subject {
  path: string;
  keeper: string | null;
}

/** Brings the catalog up to date around the items and in their projects, with or without the given folders. */
export async function prepareAssessor(
  work: Work,
  items: Subject[],
  { whole = [], known }: Partial<Refresh> = {},
): Promise<Assessor> {
  const assessor = new Assessor(work.store, work.signal);
  const scene = assessor.scene();
  const projects = items.flatMap(({ path }) => {
    const spot = scene.tree.at(path);
    return (spot?.folder && scene.match(spot)?.project?.path) || [];
  });
  const wanted = { around: items.map(({ path }) => path), whole: [...whole, ...projects], known };
  for (;;) {
    try {
      await refreshCatalog(work, wanted);
      return assessor;
    } catch (error) {
      if (!madeRoom(work.store.folder, error)) throw error;
    }
  }
}

/** Pairs each item with its assessment, from one new look at the running processes. */
export async function assessAll<Item extends Subject>(
  assessor: Assessor,
  items: Item[],
): Promise<[Item, Assessment][]> {
  const subjects = items.map(({ path, keeper }) => (keeper === null ? { path } : { path, as: 'duplicate' as const }));
  return (await assessor.assess(subjects)).map((assessment, index) => [items[index] as Item, assessment]);
}

/** A count or a time that has moved on is still the same reason. Another process or path is a new one. */
function keyOf(reason: Reason): string {
  return JSON.stringify(reason, ['code', 'policy', 'path', 'pid', 'process', 'field']);
}

export function newReasons(now: Reason[], shown: Reason[]): Reason[] {
  const accepted = new Set(shown.map(keyOf));
  return now.filter((reason) => !accepted.has(keyOf(reason)));
}
