import { providerNamed } from '../sync-roots/providers.ts';
import type { SyncRoot } from '../volume.ts';
import { Hive, subkeys, textValue } from './registry.ts';
import { userSid } from './security.ts';

const SYNC_ROOT_MANAGER = 'Software\\Microsoft\\Windows\\CurrentVersion\\Explorer\\SyncRootManager';
const ONEDRIVE_ACCOUNTS = 'Software\\Microsoft\\OneDrive\\Accounts';
const SHAREPOINT_LIBRARIES = 'Software\\SyncEngines\\Providers\\OneDrive';

const rootAt = (path: string | null | undefined, provider: SyncRoot['provider'], account: string | null): SyncRoot[] =>
  path ? [{ path, provider, account }] : [];

/** A folder may come up several times; the entry that names its account best is first. */
export function registeredSyncRoots(): SyncRoot[] {
  return [
    ...subkeys(Hive.user, ONEDRIVE_ACCOUNTS).flatMap((account) => {
      const value = (name: string) => textValue(Hive.user, `${ONEDRIVE_ACCOUNTS}\\${account}`, name);
      return rootAt(value('UserFolder'), 'onedrive', value('UserEmail') ?? account);
    }),
    ...subkeys(Hive.machine, SYNC_ROOT_MANAGER).flatMap((id) => {
      const [provider = '', , account = null] = id.split('!');
      const path = textValue(Hive.machine, `${SYNC_ROOT_MANAGER}\\${id}\\UserSyncRoots`, userSid());
      return rootAt(path, providerNamed(provider), account);
    }),
    ...subkeys(Hive.user, SHAREPOINT_LIBRARIES).flatMap((library) =>
      rootAt(textValue(Hive.user, `${SHAREPOINT_LIBRARIES}\\${library}`, 'MountPoint'), 'onedrive', null),
    ),
    ...['OneDrive', 'OneDriveConsumer', 'OneDriveCommercial'].flatMap((name) =>
      rootAt(process.env[name], 'onedrive', null),
    ),
    ...googleDrivePaths().flatMap((path) => rootAt(path, 'google-drive', null)),
  ];
}

/** Google Drive keeps JSON in one value, with a drive letter or a folder for each account. */
export function googleDrivePaths(): string[] {
  const settings = textValue(Hive.user, 'Software\\Google\\DriveFS', 'PerAccountPreferences') ?? '';
  return [...settings.matchAll(/"mount_point_path"\s*:\s*"([^"]+)"/g)].map(([, place = '']) =>
    place.replaceAll('\\\\', '\\').replace(/^([a-z]):?\\?$/i, (_, letter: string) => `${letter.toUpperCase()}:\\`),
  );
}
