import { StowageError } from '../../shared/failure.ts';
import type { Change, Growth, HistoryPoint } from '../../shared/model/scan.ts';
import { isoTime } from '../../shared/time.ts';
import { type Folder, folderChain, inherited, isListed, subfolder } from '../catalog/folders.ts';
import {
  causesSince,
  growthByName,
  growthOf,
  openScans,
  type Point,
  pointsOf,
  scanNumber,
  scanTime,
} from '../catalog/history.ts';
import { unfinishedTest } from '../catalog/pending.ts';
import type { Store } from '../catalog/store.ts';
import { childPath } from '../platform/paths.ts';
import { connected } from './approved-roots.ts';
import { type Located, outermost, type Place } from './place.ts';

export interface ScanTimes {
  scannedAt: string | null;
  /** The scan that growth is measured from: the last but one that a person asked for, or else the first. */
  baseline: Point | undefined;
  points: Point[];
}

/** For the last of a chain of folders. */
export function scanTimes(store: Store, chain: Folder[]): ScanTimes {
  const ids = connected(chain).map(({ id }) => id);
  const points = pointsOf(store.catalog, ids);
  const open = openScans(store.catalog).find(({ folder }) => ids.includes(folder));
  const scannedAt = isoTime(points[0]?.ended ?? (open && scanTime(store.catalog, open.scan)));
  return { scannedAt, baseline: points.filter(({ incidental }) => !incidental)[1] ?? points.at(-1), points };
}

/** The folders responsible for what changed below a place. What came and went again in between is left out. */
function changesBelow(store: Store, top: Folder, path: string, since: number): Change[] {
  const causes = causesSince(store.catalog, since);
  const comings = Map.groupBy(
    causes.filter(({ kind }) => kind !== 'own'),
    ({ folder, name }) => `${folder}/${name}`,
  );
  const known: [number, { id: number; path: string }][] = [[top.id, { id: top.id, path }]];
  // Nothing is told apart inside a folder that is new as a whole.
  const find = inherited(store.catalog, known, (parent, name, id) =>
    comings.has(`${parent.id}/${name}`) ? undefined : { id, path: childPath(parent.path, name) },
  );
  const changes: Change[] = [];
  const resized = (at: string, deltaBytes: number) => {
    if (deltaBytes !== 0) changes.push({ path: at, kind: deltaBytes > 0 ? 'grew' : 'shrank', deltaBytes });
  };
  const own = causes.filter(({ kind }) => kind === 'own');
  for (const [folder, rows] of Map.groupBy(own, (cause) => cause.folder)) {
    const found = find(folder);
    const bytes = rows.reduce((sum, row) => sum + row.bytes, 0);
    if (found) resized(found.path, bytes);
  }
  for (const [first] of comings.values()) {
    const parent = first && find(first.folder);
    if (!parent) continue;
    const at = childPath(parent.path, first.name);
    const now = subfolder(store.catalog, first.folder, first.name);
    if (first.kind === 'went' && now) resized(at, now.allocated + first.bytes);
    else if (first.kind === 'went') changes.push({ path: at, kind: 'went', deltaBytes: first.bytes });
    else if (now) changes.push({ path: at, kind: 'appeared', deltaBytes: now.allocated });
  }
  return changes;
}

/** Where something came into sight or went out of it, only what is known to have changed counts. */
export function growthOfFolder(store: Store, folder: Folder, since: number): number {
  const known = () => changesBelow(store, folder, '', since).reduce((sum, { deltaBytes }) => sum + deltaBytes, 0);
  return growthOf(store.catalog, folder.id, since) ?? known();
}

/** The growth of a folder's subfolders and large files, by name. */
export function growthOfChildren(store: Store, parent: Folder, since: number): Map<string, number> {
  const growth = new Map<string, number>();
  for (const [name, bytes] of growthByName(store.catalog, parent.id, since)) {
    const folder = bytes === null ? subfolder(store.catalog, parent.id, name) : undefined;
    growth.set(name, folder ? growthOfFolder(store, folder, since) : (bytes ?? 0));
  }
  return growth;
}

function historyOf(store: Store, { path, folder }: Located): HistoryPoint[] {
  return pointsOf(store.catalog, folder ? [folder.id] : [])
    .reverse()
    .map(({ operation, ended, allocated, errors }) => ({
      scanId: operation,
      root: path,
      at: new Date(ended).toISOString(),
      allocatedBytes: allocated,
      complete: errors === 0,
    }));
}

export function growthBelow(store: Store, places: Place[], sinceId?: string): Growth {
  const since = sinceId === undefined ? undefined : scanNumber(store.catalog, sinceId);
  if (sinceId !== undefined && since === undefined) throw new StowageError('unknown-scan', { id: sinceId });
  const isUnfinished = unfinishedTest(store.catalog);
  const growth: Growth = { since: null, deltaBytes: null, complete: true, changes: [], history: [] };
  for (const place of outermost(store, places)) {
    const { folder, path, names } = place;
    growth.history.push(...historyOf(store, place));
    if (!folder || !isListed(folder) || folder.errors > 0 || isUnfinished(folder.id)) growth.complete = false;
    if (!folder) continue;
    const { points, baseline: usual } = scanTimes(store, folderChain(store.catalog, names));
    const baseline = since === undefined ? usual : (points.find(({ scan }) => scan <= since) ?? points.at(-1));
    if (!baseline) continue;
    const changes = changesBelow(store, folder, path, baseline.scan);
    if (points.length === 1 && changes.length === 0 && since === undefined) continue;
    const at = new Date(baseline.ended).toISOString();
    if (growth.since === null || at < growth.since) growth.since = at;
    growth.deltaBytes = (growth.deltaBytes ?? 0) + growthOfFolder(store, folder, baseline.scan);
    growth.changes = growth.changes.concat(changes);
  }
  growth.changes.sort((a, b) => Math.abs(b.deltaBytes) - Math.abs(a.deltaBytes) || (a.path < b.path ? -1 : 1));
  return growth;
}
