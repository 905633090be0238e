import { dirname } from 'node:path';
import manifest from '../../../package.json' with { type: 'json' };
import type { SkipReason } from '../../../shared/model/coverage.ts';
import { inodeOf } from '../../catalog/listing/codec.ts';
import { isHardLink } from '../../catalog/listing/tally.ts';
import { EntryType } from '../../platform/lister.ts';
import { isWithin } from '../../platform/paths.ts';
import type { Exported, Outgoing, Top } from './walk-catalog.ts';

const EXCLUSIONS: Record<SkipReason, string> = {
  'other-filesystem': 'otherfs',
  subvolume: 'otherfs',
  'virtual-filesystem': 'kernfs',
  'already-counted': 'frmlnk',
  excluded: 'pattern',
  'placeholder-folder': 'pattern',
};

/** The format has one top, so several hang from a common folder. */
export function* ncduText({ tops, walk }: Exported): Generator<string> {
  const times = tops.map(({ scannedAt }) => (scannedAt ? Date.parse(scannedAt) : Date.now()));
  const timestamp = Math.floor(Math.min(...times) / 1000);
  yield `[1,2,${JSON.stringify({ progname: 'stowage', progver: manifest.version, timestamp })}`;
  const volumes = tops.map(({ root }) => root.volume.key);
  let open = 0;
  for (const step of walk(commonFolder(tops), tops)) {
    const opens = step.entry.type === EntryType.directory && step.skipped === null;
    const device = step.top?.path === step.path ? volumes.indexOf(step.top.root.volume.key) + 1 : 0;
    yield `${']'.repeat(open - step.depth)},\n${opens ? '[' : ''}${describe(step, device)}`;
    open = step.depth + Number(opens);
  }
  yield `${']'.repeat(open)}]\n`;
}

/** Empty for folders on different Windows drives. */
function commonFolder(tops: Top[]): string {
  for (let folder = tops[0]?.path ?? ''; ; folder = dirname(folder)) {
    if (tops.every(({ path }) => isWithin(path, folder))) return folder;
    if (folder === dirname(folder)) return '';
  }
}

function describe({ name, entry, allocated, error, skipped }: Outgoing, device: number): string {
  // Stray bytes are left as they are, since that is the only way in which ncdu reads them.
  let text = `{"name":"${name.replace(/["\\\p{Cc}]/gu, escaped)}"`;
  if (skipped !== null) return `${text},"excluded":"${EXCLUSIONS[skipped]}"}`;
  if (entry.logical > 0) text += `,"asize":${entry.logical}`;
  if (allocated > 0) text += `,"dsize":${allocated}`;
  if (device > 0) text += `,"dev":${device}`;
  if (entry.modified >= 0) text += `,"mtime":${Math.floor(entry.modified / 1e6)}`;
  if (isHardLink(entry, skipped)) text += `,"ino":${inodeOf(entry)},"hlnkc":true,"nlink":${entry.links}`;
  if (entry.type === EntryType.symlink || entry.type === EntryType.special) text += ',"notreg":true';
  return `${text}${error === null ? '' : ',"read_error":true'}}`;
}

const escaped = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
