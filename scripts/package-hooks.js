import { rmSync } from 'node:fs';
import { join } from 'node:path';

/**
 * electron-builder drops Electron's sample app only from a runtime that it unzipped itself.
 * @param {import('electron-builder').AfterPackContext} context
 */
export function afterPack({ packager, appOutDir }) {
  rmSync(join(packager.getResourcesDir(appOutDir), 'default_app.asar'), { force: true });
}

/**
 * Declines electron-builder's handling of dependencies. It would compile the native ones, and take them whole, with
 * their C sources and the binaries of every system.
 */
export const beforeBuild = () => false;
