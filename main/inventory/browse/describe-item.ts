import mime from 'mime';
import type { Item, ItemType } from '../../../shared/model/item.ts';
import { decodeName } from '../../../shared/names.ts';
import { isoTime } from '../../../shared/time.ts';
import { type Folder, FolderState, isListed } from '../../catalog/folders.ts';
import { failureOf } from '../../catalog/gaps.ts';
import { scanTime } from '../../catalog/history.ts';
import { inodeOf, type ListingReader } from '../../catalog/listing/codec.ts';
import { isHardLink, isInCloud } from '../../catalog/listing/tally.ts';
import { EntryType } from '../../platform/lister.ts';
import { errorKind } from '../../platform/system-error.ts';
import { cloudState, cloudZone } from '../cloud-state.ts';
import { extensionOf, isPackageName } from '../packages.ts';
import { type Member, sizeOf } from './contents.ts';
import type { View } from './view.ts';

const TYPES: ItemType[] = ['file', 'directory', 'symlink', 'special'];

export const typeOf = (entry: ListingReader): ItemType => TYPES[entry.type] ?? 'special';

/** From the name alone. `.ts` is registered for video, which it hardly ever is on a disk that needs cleaning. */
export function contentTypeOf(name: string): string | null {
  const extension = extensionOf(name);
  return /^[cm]?ts$/.test(extension) && !name.endsWith('.MTS') ? 'text/x-typescript' : mime.getType(extension);
}

const known = (value: number) => (Number.isNaN(value) ? null : value);

/** Growth on disk since the view's baseline, given what was recorded for the member; `NaN` if it is not known. */
export function growthOfMember(view: View, { entry, folder }: Member, recorded: number | undefined): number {
  if (!view.baseline) return Number.NaN;
  if (entry.firstSeen > view.baseline.scan) return sizeOf(entry, folder, 'allocated');
  return recorded ?? (view.points.length > 1 && folder ? 0 : Number.NaN);
}

export function describeItem(view: View, member: Member, path: string, recordedGrowth: number | undefined): Item {
  const { entry, folder } = member;
  const { catalog } = view.store;
  const { volume } = view.place.root;
  const { name } = entry;
  const isFolder = entry.type === EntryType.directory;
  const isRoot = isFolder && view.roots.some((root) => root.path === path);
  const code = (folder && folder.state & FolderState.failed ? failureOf(catalog, folder.id) : entry.error) ?? null;
  const zone = cloudZone(path, volume, view.syncRoots());
  const state = cloudState(entry, name, code, zone);
  const inCloud = isInCloud(entry, volume.kind === 'cloud');
  const logicalBytes = known(sizeOf(entry, folder, 'logical'));
  const allocatedBytes = known(sizeOf(entry, folder, 'allocated'));
  const linked = isHardLink(entry, entry.skipped);
  const unreadable = state === 'ERROR_OR_CONFLICT' && code !== null;
  return {
    name,
    path,
    type: typeOf(entry),
    extension: isFolder && !isPackageName(name) ? '' : extensionOf(name),
    contentType: entry.type === EntryType.file ? contentTypeOf(name) : null,
    logicalBytes,
    allocatedBytes,
    reclaimableBytes: folder ? folder.reclaimable : allocatedBytes && (linked || inCloud ? 0 : allocatedBytes),
    cloudBytes: folder ? folder.cloud : inCloud ? logicalBytes : 0,
    lowerBound: folder !== undefined && (!isListed(folder) || folder.errors > 0 || view.isUnfinished(folder)),
    files: folder?.files ?? null,
    deltaBytes: known(growthOfMember(view, member, recordedGrowth)),
    createdAt: isoTime(entry.created / 1000),
    modifiedAt: isoTime(entry.modified / 1000),
    changedAt: isoTime(entry.changed / 1000),
    accessedAt: isoTime(entry.accessed / 1000),
    newestAt: folder ? isoTime(newestOf(entry, folder) / 1000) : null,
    firstSeenAt: isoTime(entry.firstSeen ? scanTime(catalog, entry.firstSeen) : view.points.at(-1)?.ended),
    lastSeenAt: view.scannedAt,
    linkCount: entry.links || null,
    shared: folder ? folder.reclaimable < folder.allocated && folder.cloud === 0 : linked,
    linkTarget: entry.linkTarget && decodeName(entry.linkTarget),
    hidden: entry.hidden || name.startsWith('.'),
    package: isFolder && isPackageName(name),
    browsable: isRoot || (folder !== undefined && !view.isClosed(name)),
    cloudState: state,
    provider: zone?.provider ?? (state === 'NOT_CLOUD' ? null : 'other'),
    hashStatus: isFolder || !(inCloud || unreadable) ? null : code || !view.available ? 'UNAVAILABLE' : 'DEFERRED',
    identity: inodeOf(entry) ? { volume: volume.key, inode: String(inodeOf(entry)) } : null,
    error: code === null || entry.skipped !== null ? null : { kind: errorKind(code), code },
    skipped: entry.skipped,
  };
}

/** The latest modification of a member or of anything below it, in microseconds; `NaN` if none is known. */
export function newestOf(entry: ListingReader, folder: Folder | undefined): number {
  return folder?.newest ? Math.max(folder.newest * 1e6, entry.modified || 0) : entry.modified;
}
