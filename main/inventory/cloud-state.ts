import type { CloudState, Provider } from '../../shared/model/cloud.ts';
import { CloudMark, type RawEntry } from '../platform/lister.ts';
import { innermost } from '../platform/paths.ts';
import { errorKind } from '../platform/system-error.ts';
import type { SyncRoot, Volume } from '../platform/volume.ts';

/** A sync root keeps copies on this disk. On a cloud mount, nothing says what is here. */
export interface CloudZone {
  provider: Provider;
  mounted: boolean;
}

export function cloudZone(path: string, volume: Volume, syncRoots: SyncRoot[]): CloudZone | null {
  const provider = innermost(syncRoots, path)?.provider;
  if (volume.kind === 'cloud') return { provider: provider ?? volume.provider ?? 'other', mounted: true };
  return provider ? { provider, mounted: false } : null;
}

/** What Dropbox, Nextcloud, ownCloud and Syncthing put in the name of the copy that lost a conflict. */
export const CONFLICT_MARK =
  / \((?:[^()]* )?(?:conflicted copy|case conflict)[^()]*\)|(?:\.sync-|_)conflict-\d{8}-\d{6}[^.]*/i;

export function cloudState(entry: RawEntry, name: string, error: string | null, zone: CloudZone | null): CloudState {
  if (error !== null && errorKind(error) === 'inaccessible-placeholder') return 'ERROR_OR_CONFLICT';
  if (entry.cloud === CloudMark.placeholder) return 'CLOUD_ONLY';
  if (zone === null && entry.cloud === CloudMark.none) return 'NOT_CLOUD';
  if (CONFLICT_MARK.test(name)) return 'ERROR_OR_CONFLICT';
  if (entry.cloud === CloudMark.pinned) return 'PINNED_LOCAL';
  if (entry.cloud === CloudMark.synced) return 'SYNCED_LOCAL';
  return zone?.mounted || error !== null ? 'CLOUD_UNKNOWN' : 'DOWNLOADED';
}
