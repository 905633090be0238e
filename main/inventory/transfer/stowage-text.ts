import type * as z from 'zod/mini';
import manifest from '../../../package.json' with { type: 'json' };
import { decodeName } from '../../../shared/names.ts';
import { inodeOf } from '../../catalog/listing/codec.ts';
import { isHardLink } from '../../catalog/listing/tally.ts';
import { platform } from '../../platform/index.ts';
import { isWithin, namesBelow } from '../../platform/paths.ts';
import { typeOf } from '../browse/describe-item.ts';
import { cloudZone } from '../cloud-state.ts';
import { known } from './fields.ts';
import { CLOUD_MARKS, type entryLine, SCHEMA, type topLine } from './stowage-format.ts';
import type { Exported, Outgoing, Top } from './walk-catalog.ts';

const line = (value: object) => `${JSON.stringify(value)}\n`;

export function* stowageText({ tops, walk }: Exported): Generator<string> {
  yield line({ schema: SCHEMA, version: manifest.version, exportedAt: new Date().toISOString() });
  let entries = 0;
  for (const top of tops) {
    for (const step of walk(top.path, [top])) {
      entries++;
      yield line(step.depth === 0 ? { ...describe(step), ...describeTop(top) } : describe(step));
    }
  }
  yield line({ end: true, entries });
}

function describe({ depth, name, entry, allocated, error, skipped }: Outgoing): z.input<typeof entryLine> {
  return {
    depth,
    name,
    type: typeOf(entry),
    logicalBytes: known(entry.logical),
    allocatedBytes: allocated,
    modified: known(entry.modified),
    changed: known(entry.changed),
    created: known(entry.created),
    accessed: known(entry.accessed),
    links: entry.links === 1 ? undefined : entry.links,
    inode: isHardLink(entry, skipped) ? String(inodeOf(entry)) : undefined,
    target: entry.linkTarget ? decodeName(entry.linkTarget) : undefined,
    hidden: entry.hidden || undefined,
    cloud: entry.cloud ? CLOUD_MARKS[entry.cloud] : undefined,
    error: error ?? undefined,
    skipped: skipped ?? undefined,
  };
}

function describeTop({ path, root, scannedAt }: Top): z.input<typeof topLine> {
  const syncRoots = platform.syncRoots(platform.mounts());
  const zone = cloudZone(path, root.volume, syncRoots);
  return {
    scannedAt,
    cloudMount: zone?.mounted ? zone.provider : null,
    syncRoots: [...(zone ? [{ path, provider: zone.provider }] : []), ...syncRoots]
      .filter((syncRoot) => isWithin(syncRoot.path, path))
      .map((syncRoot) => ({ names: namesBelow(path, syncRoot.path), provider: syncRoot.provider })),
  };
}
