import { basename } from 'node:path';
import { decodeName, encodeName } from '../../../shared/names.ts';
import { driveKind, mountOf } from '../mount-table.ts';
import type { Drive, Mount, Volume } from '../volume.ts';
import { checked, cString, type MacCalls, terminated } from './calls.ts';
import { DATA_VOLUME, throughFirmlink } from './firmlinks.ts';
import { AT_FDCWD } from './items.ts';
import { attributeList } from './records.ts';

// From sys/mount.h and sys/attr.h.
const Statfs = { id: 48, flags: 64, type: 72, path: 88, source: 1112, size: 2168 } as const;
const MNT_NOWAIT = 2;
const MNT_LOCAL = 0x1000;
const MNT_DONTBROWSE = 0x100000;
const ATTR_VOL_INFO = 0x80000000;
const ATTR_VOL_UUID = 0x40000;

function classify(type: string, source: string, flags: number): Pick<Mount, 'kind' | 'provider'> {
  if (type === 'devfs' || type === 'autofs') return { kind: 'virtual', provider: null };
  if (type === 'dfsfuse_DFS') return { kind: 'cloud', provider: 'google-drive' };
  if (type === 'webdav') return { kind: 'cloud', provider: 'other' };
  // The type names only the FUSE library, so whatever is not a view of a disk may be in the cloud.
  if (/fuse/.test(type)) {
    return source.startsWith('/dev/') ? { kind: 'fuse', provider: null } : { kind: 'cloud', provider: 'other' };
  }
  return { kind: flags & MNT_LOCAL ? 'local' : 'network', provider: null };
}

/** From the kernel's own record of each mount, without asking any server. */
export function mounts(calls: MacCalls, firmlinks: () => string): Mount[] {
  const spare = 8;
  const table = Buffer.alloc((checked(calls, calls.getfsstat(null, 0, MNT_NOWAIT)) + spare) * Statfs.size);
  const count = checked(calls, calls.getfsstat(table, table.length, MNT_NOWAIT));
  const byPath = new Map<string, Mount>();
  for (let at = 0; at < Math.min(count * Statfs.size, table.length); at += Statfs.size) {
    const text = (field: number) => decodeName(cString(table, at + field));
    const [type, source, path] = [
      text(Statfs.type),
      text(Statfs.source),
      throughFirmlink(text(Statfs.path), firmlinks),
    ];
    const flags = table.readUInt32LE(at + Statfs.flags);
    const device = table.toString('hex', at + Statfs.id, at + Statfs.id + 8);
    const label = flags & MNT_DONTBROWSE ? null : basename(path) || path;
    byPath.set(path, { path, type, ...classify(type, source, flags), source, device, subtree: '/', label });
  }
  return [...byPath.values()];
}

function volumeUuid(calls: MacCalls, path: string): string | null {
  const answer = Buffer.alloc(20);
  const list = attributeList(0, ATTR_VOL_INFO | ATTR_VOL_UUID, 0, 0);
  calls.getattrlistat(AT_FDCWD, terminated(encodeName(path)), list, answer, answer.length, 0);
  return answer.subarray(4).some(Boolean) ? answer.toString('hex', 4) : null;
}

export function volumeOf(calls: MacCalls, path: string, table: Mount[]): Volume {
  const { path: top, type, kind, provider, source } = mountOf(path, table);
  // Every system update replaces the volume at `/`. The person's files are on the data volume that is joined to it.
  const holder = top === '/' && table.some((mount) => mount.path === DATA_VOLUME) ? DATA_VOLUME : top;
  const uuid = kind === 'local' ? volumeUuid(calls, holder) : null;
  return { key: uuid ?? `${type}:${kind === 'network' ? source : top}`, path: top, type, kind, provider };
}

export function drives(table: Mount[]): Drive[] {
  const others = table.flatMap((mount) =>
    mount.label && mount.path !== '/' && mount.kind !== 'virtual'
      ? [{ path: mount.path, name: mount.label, kind: driveKind(mount) }]
      : [],
  );
  return [{ path: '/', name: '/', kind: 'disk' }, ...others];
}
