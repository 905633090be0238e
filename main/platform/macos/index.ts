import { homedir } from 'node:os';
import { capacityAt } from '../capacity.ts';
import type { Platform } from '../platform.ts';
import { makeOwnerOnlyFolder } from '../private-folder.ts';
import { findSyncRoots } from '../sync-roots/find.ts';
import { fsPath } from '../user-fs.ts';
import type { MacCalls } from './calls.ts';
import { systemFirmlinks } from './firmlinks.ts';
import { createMacOpener } from './opener.ts';
import { resolve } from './resolve.ts';
import { drives, mounts, volumeOf } from './volumes.ts';

export function createMacPlatform(calls: () => MacCalls, firmlinks = systemFirmlinks): Platform {
  const platform: Platform = {
    mounts: () => mounts(calls(), firmlinks),
    volumeOf: (path, table) => volumeOf(calls(), path, table),
    capacity: (path) => capacityAt(fsPath(path)),
    drives,
    syncRoots: (table) =>
      findSyncRoots({
        mounts: table,
        resolve: platform.resolve,
        settingsFolders: [`${homedir()}/Library/Preferences`],
        registered: [],
      }),
    systemFolders: () => [
      '/System',
      '/Library/Apple',
      '/bin',
      '/dev',
      '/private/var/db',
      '/private/var/vm',
      '/sbin',
      '/usr',
    ],
    resolve: (path, avoid) => resolve(calls(), firmlinks, path, avoid),
    makePrivateFolder: makeOwnerOnlyFolder,
    createOpener: () => createMacOpener(calls()),
  };
  return platform;
}
