// The detectors: the rule table, run over the catalog without a walk of the disk.
import type { DetectorReport, NotExamined } from '../../shared/model/findings.ts';
import { inherited, isListed } from '../catalog/folders.ts';
import { forEachEntry } from '../catalog/listing/codec.ts';
import { readListing } from '../catalog/listing/listings.ts';
import { unfinishedTest } from '../catalog/pending.ts';
import { isAvailable } from '../inventory/approved-roots.ts';
import { childPath, isWithin } from '../platform/paths.ts';
import type { Target } from './assess.ts';
import type { Recogniser } from './recognise.ts';
import { cargoOverrides } from './rules/cargo.ts';
import { SMALLEST_STRAY } from './rules/clutter.ts';
import type { Match, Rule } from './rules/rule.ts';
import type { Spot } from './tree.ts';

export type Candidate = Target & { match: Match };

/** Like `Tree.byId`, but it does not go into what a program owns, which is most of a developer's disk. */
function ownFolders(scene: Recogniser): (id: number) => Spot | undefined {
  const { tree, machine } = scene;
  const tops = tree.tops.flatMap(({ folder, path }): [number, string][] => (folder ? [[folder.id, path]] : []));
  const isOpen = (path: string) => [null, 'cache'].includes(scene.ownerOfNames(path));
  const openPath = inherited(tree.catalog, tops, (parent, name) => {
    const path = childPath(parent, name);
    return isOpen(path) || isWithin(machine.home, path) ? path : undefined;
  });
  return (id) => (openPath(id) === undefined ? undefined : tree.byId(id));
}

function* named(scene: Recogniser, ownFolder: (id: number) => Spot | undefined): Generator<Spot | undefined> {
  const { rules, tree } = scene;
  const holding = rules.flatMap((rule) => rule.holding ?? []);
  const names = [...rules.flatMap((rule) => rule.named ?? []), ...holding, ...scene.downloadsNames()];
  const filePatterns = rules.flatMap(({ file }) => file ?? []);
  function strays(folder: Spot | undefined, smallest: number): (Spot | undefined)[] {
    const found: string[] = [];
    forEachEntry(folder?.folder ? readListing(tree.catalog, folder.folder.id) : [], (entry) => {
      const name = entry.logical >= smallest ? entry.name : '';
      if (name && filePatterns.some((pattern) => pattern.test(name))) found.push(name);
    });
    return found.map((name) => folder?.child(name));
  }

  const sql = 'SELECT id, parent, name FROM folder WHERE name IN (SELECT value FROM json_each(?))';
  for (const { id, parent, name } of tree.catalog.rows<{ id: number; parent: number; name: string }>(
    sql,
    JSON.stringify(names),
  )) {
    yield holding.includes(name) ? ownFolder(parent) : ownFolder(parent)?.child(name);
    const downloads = scene.downloadsNames().includes(name) ? ownFolder(id) : undefined;
    const subfolders = downloads?.children().filter(({ folder }) => folder) ?? [];
    for (const folder of [downloads, ...subfolders]) yield* strays(folder, 0);
  }
  for (const id of tree.catalog.column<number>('SELECT id FROM folder WHERE largest >= ?', SMALLEST_STRAY)) {
    yield* strays(ownFolder(id), SMALLEST_STRAY);
  }
}

function placed(scene: Recogniser, rule: Rule): Spot[] {
  let spots = scene.placesOf(rule).flatMap((path) => scene.tree.at(path) ?? []);
  for (let level = 0; level < (rule.depth ?? 0); level++) spots = spots.flatMap((spot) => spot.children());
  return spots;
}

/** The candidates that are not inside another of these, so that nothing counts twice. */
export function outermost(all: Candidate[], folds: (outer: Candidate) => boolean): Candidate[] {
  const outer = new Set(all.filter(folds).map(({ spot }) => spot));
  return all.filter(({ spot }) => !spot.parent?.closest((above) => outer.has(above)));
}

/** Largest first. One that has yet to be confirmed by git hides nothing inside it. */
export async function candidates(scene: Recogniser, pace: () => Promise<void>): Promise<Candidate[]> {
  const { machine, rules, stateFolder } = scene;
  const found = new Map<Spot, Candidate>();
  for (const spots of [named(scene, ownFolders(scene)), rules.flatMap((rule) => placed(scene, rule))]) {
    for (const spot of spots) {
      await pace();
      const match = spot && scene.match(spot);
      if (match && !(stateFolder && isWithin(spot.path, stateFolder))) found.set(spot, { spot, match });
    }
  }
  const present = new Set(scene.tree.tops.map(({ root }) => root).filter((root) => isAvailable(root, machine.mounts)));
  const size = ({ spot }: Candidate) => spot.folder?.reclaimable ?? spot.entry()?.allocated ?? 0;
  return outermost([...found.values()], ({ match }) => !match.rule.ignoredByGit)
    .filter(({ spot }) => present.has(spot.root))
    .sort((a, b) => size(b) - size(a));
}

/** What "nothing found" has to be said together with. */
export function notExamined(scene: Recogniser): NotExamined[] {
  const { tree, machine, rules } = scene;
  const isUnfinished = unfinishedTest(tree.catalog);
  const roots = tree.tops.flatMap(({ path, root, folder }): NotExamined[] => {
    if (!isAvailable(root, machine.mounts)) return [{ path, reason: 'drive-absent', detector: null }];
    if (!folder || !isListed(folder)) return [{ path, reason: 'not-scanned', detector: null }];
    return folder.errors > 0 || isUnfinished(folder.id) ? [{ path, reason: 'partly-read', detector: null }] : [];
  });
  const places = rules.flatMap((rule) =>
    scene.placesOf(rule).flatMap((path): NotExamined[] => {
      if (tree.at(path)?.folder) return [];
      // What is on a mount that can hang was never seen to exist.
      if (machine.canHang(path)) return [];
      return [{ path, reason: tree.holds(path) ? 'not-scanned' : 'outside-roots', detector: rule.id }];
    }),
  );
  const settings = cargoOverrides(scene)
    .filter(({ folder }) => folder === null)
    .map(({ file }): NotExamined => ({ path: file, reason: 'unresolved-setting', detector: 'cargo-target-dir' }));
  return [...roots, ...places, ...settings, ...leftOut(scene)];
}

/** Folders that a rule would have looked at, had the scan not left them out. */
function leftOut(scene: Recogniser): NotExamined[] {
  const ownFolder = ownFolders(scene);
  const sql = 'SELECT folder, name FROM gap WHERE code IS NULL AND name IN (SELECT value FROM json_each(?))';
  const names = JSON.stringify(scene.rules.flatMap((rule) => rule.named ?? []));
  return scene.tree.catalog.rows<{ folder: number; name: string }>(sql, names).flatMap(({ folder, name }) => {
    const parent = ownFolder(folder);
    const rule = scene.rules.find(({ named, beside }) => named?.includes(name) && beside && parent?.file(...beside));
    return parent && rule ? [{ path: childPath(parent.path, name), reason: 'not-scanned', detector: rule.id }] : [];
  });
}

export function reportOn(scene: Recogniser, kinds: string[], unseen: NotExamined[]): DetectorReport[] {
  const counts = Map.groupBy(kinds, (kind) => kind);
  const reports = scene.rules.map((rule): DetectorReport => {
    const report = { detector: rule.id, count: counts.get(rule.id)?.length ?? 0 };
    if (report.count > 0 || rule.named || rule.file) return { ...report, status: 'found' };
    if (unseen.some(({ detector }) => detector === rule.id)) return { ...report, status: 'not-asked' };
    return { ...report, status: scene.placesOf(rule).length > 0 ? 'found' : 'tool-absent' };
  });
  const failure = scene.customFailure;
  return failure ? [...reports, { detector: 'custom', status: 'failed', count: 0, failure }] : reports;
}
