import { basename, dirname } from 'node:path';
import { decodeName, encodeName } from '../../../shared/names.ts';
import { EntryType, RawEntry } from '../lister.ts';
import type { Handle } from '../opener.ts';
import { childPath } from '../paths.ts';
import { type Inspect, resolveLinks } from '../resolve-links.ts';
import type { MacCalls } from './calls.ts';
import { DATA_VOLUME, throughFirmlink } from './firmlinks.ts';
import { AT_FDCWD, Items, OpenFor, PATH_MAX } from './items.ts';

const folded = (name: string) => name.normalize().toLowerCase();

export function resolve(calls: MacCalls, firmlinks: () => string, path: string, avoid: string[]): string {
  const items = new Items(calls);
  const entry = new RawEntry();

  function inspectIn(folder: Handle, relative: Uint8Array, whole: string): ReturnType<Inspect> {
    items.inspect(folder, relative, entry);
    if (entry.type === EntryType.symlink)
      return { type: 'link', target: decodeName(items.linkTarget(folder, relative)) };
    const stored = decodeName(entry.names.subarray(entry.nameStart, entry.nameStart + entry.nameLength));
    // A hard link may answer with another of its names, and a mount point with its volume's.
    const spelled = folded(stored) === folded(basename(whole)) ? childPath(dirname(whole), stored) : whole;
    return { type: entry.type === EntryType.directory ? 'folder' : 'other', path: throughFirmlink(spelled, firmlinks) };
  }

  const inspect: Inspect = (whole) => {
    const bytes = encodeName(whole);
    if (bytes.length < PATH_MAX) return inspectIn(AT_FDCWD, bytes, whole);
    const parent = items.openFolder(dirname(whole), OpenFor.passing);
    try {
      return inspectIn(parent, encodeName(basename(whole)), whole);
    } finally {
      items.close(parent);
    }
  };

  const resolved = resolveLinks(path, avoid, inspect);
  // As a root of its own, the data volume would hold the home folder under a second path.
  return resolved === DATA_VOLUME ? '/' : resolved;
}
