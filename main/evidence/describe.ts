// Evidence as far as the catalog alone can give it.
import {
  type Category,
  type Evidence,
  isDoubt,
  observed,
  type ProbeOutcome,
  REPORT_ONLY,
  unavailable,
} from '../../shared/model/evidence.ts';
import type { Described } from '../../shared/model/findings.ts';
import { isoTime } from '../../shared/time.ts';
import { cloneSupport } from '../platform/clones.ts';
import { EntryType } from '../platform/lister.ts';
import type { Match } from './rules/rule.ts';
import type { Spot } from './tree.ts';

const NOT_ATTEMPTED = unavailable('not-attempted');

const size = (bytes: number): ProbeOutcome<number> =>
  Number.isNaN(bytes) ? unavailable('unsupported') : observed(bytes);

export function timeOutcome(milliseconds: number): ProbeOutcome<string> {
  const time = isoTime(milliseconds);
  return time ? observed(time) : unavailable('unsupported');
}

/** Something of which nothing is known yet but its name. */
export function blank(resource: Evidence['resource'], category: Category, kind: string = category): Described {
  const path = resource.type === 'path' ? resource.path : null;
  return {
    id: resource.type === 'path' ? resource.path : `${resource.tool}:${resource.id}`,
    path,
    kind,
    category,
    label: null,
    tool: null,
    project: null,
    volume: null,
    reclaimableBytes: null,
    upTo: false,
    reportOnly: REPORT_ONLY.some((other) => other === category),
    evidence: {
      resource,
      fingerprint: '',
      detector: kind,
      category,
      logicalBytes: NOT_ATTEMPTED,
      physicalBytes: NOT_ATTEMPTED,
      reclaimableBytes: NOT_ATTEMPTED,
      lastModified: NOT_ATTEMPTED,
      lastAccessed: NOT_ATTEMPTED,
      projectModified: NOT_ATTEMPTED,
      markers: [],
      marks: NOT_ATTEMPTED,
      regenerability: 'uncertain',
      recoverability: 'none',
      restoreCommand: null,
      cleanupCommand: null,
      hasDaemon: false,
      openByProcess: NOT_ATTEMPTED,
      processWorkingFolder: NOT_ATTEMPTED,
      gitState: NOT_ATTEMPTED,
      toolLiveness: NOT_ATTEMPTED,
      references: NOT_ATTEMPTED,
      hiddenProcesses: null,
      collectedAt: new Date().toISOString(),
      sources: [],
    },
  };
}

function sizesOf(spot: Spot) {
  if (spot.folder) return spot.folder;
  const entry = spot.entry();
  if (!entry || entry.skipped !== null || entry.error !== null)
    return { logical: Number.NaN, allocated: Number.NaN, reclaimable: Number.NaN };
  const freesNothing = entry.links > 1 || entry.isPlaceholder || spot.root.volume.kind === 'cloud';
  const { allocated } = entry;
  return {
    logical: entry.type === EntryType.file ? entry.logical : 0,
    allocated,
    reclaimable: freesNothing ? 0 : allocated,
  };
}

export function sizesAt(spot: Spot) {
  const { logical, allocated, reclaimable } = sizesOf(spot);
  return {
    reclaimableBytes: Number.isNaN(reclaimable) ? null : reclaimable,
    sizes: { logicalBytes: size(logical), physicalBytes: size(allocated), reclaimableBytes: size(reclaimable) },
  };
}

/** `match` is the rule that recognised it; without one, `category` says why it is looked at. */
export function describe(spot: Spot, match: Match | undefined, category: Category = 'picked'): Described {
  const { folder, root } = spot;
  const entry = spot.entry();
  const base = blank({ type: 'path', path: spot.path }, match?.rule.category ?? category, match?.rule.id);
  const { reclaimableBytes, sizes } = sizesAt(spot);
  const modified = folder?.newest ? folder.newest * 1000 : (entry?.modified ?? Number.NaN) / 1000;
  return {
    ...base,
    label: match?.label ?? null,
    tool: match?.rule.tool ?? null,
    project: match?.project?.path ?? null,
    volume: root.volume.key,
    reclaimableBytes,
    // Windows' listings do not count hard links.
    upTo: cloneSupport(root.volume.type) !== 'none' || process.platform === 'win32',
    evidence: {
      ...base.evidence,
      fingerprint: [root.volume.key, entry?.inode, folder?.files ?? 1, sizesOf(spot).logical, modified].join(':'),
      ...sizes,
      lastModified: timeOutcome(modified),
      sources: ['catalog'],
      ...(category === 'duplicate' && { recoverability: 'manual' }),
      ...(match && {
        markers: match.markers,
        regenerability: match.marks.some(({ code }) => isDoubt(code)) ? 'uncertain' : match.rule.regenerability,
        recoverability: match.rule.recoverability,
        restoreCommand: match.restore,
        cleanupCommand: match.clean,
        hasDaemon: match.daemon !== null,
      }),
    },
  };
}
