import { join } from 'node:path';
import { capacityAt } from '../capacity.ts';
import type { Platform } from '../platform.ts';
import { findSyncRoots } from '../sync-roots/find.ts';
import { orNull } from '../system-error.ts';
import { fsPath } from '../user-fs.ts';
import { createWindowsOpener } from './opener.ts';
import { resolve } from './resolve.ts';
import { makePrivateFolder } from './security.ts';
import { registeredSyncRoots } from './sync-roots.ts';
import { drives, mounts, volumeOf } from './volumes.ts';

function systemFolders(): string[] {
  const folder = process.env.SystemRoot ?? 'C:\\Windows';
  // The variable is often in capitals where the folder is not.
  const system = orNull(() => resolve(folder, [])) ?? folder;
  return [system, ...['$WinREAgent', 'Recovery', 'System Volume Information'].map((name) => join(system, '..', name))];
}

export const windows: Platform = {
  mounts,
  volumeOf,
  capacity: (path) => capacityAt(fsPath(path)),
  drives,
  syncRoots: (table) =>
    findSyncRoots({
      mounts: table,
      resolve,
      settingsFolders: [process.env.APPDATA, process.env.LOCALAPPDATA].filter((folder) => folder !== undefined),
      registered: registeredSyncRoots(),
    }),
  systemFolders,
  resolve,
  makePrivateFolder,
  createOpener: createWindowsOpener,
};
