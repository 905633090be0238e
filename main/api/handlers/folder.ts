import { mapFolder } from '../../inventory/browse/folder-map.ts';
import { listFolder, positionInFolder } from '../../inventory/browse/folder-page.ts';
import { FolderWatcher } from '../../inventory/watch/folder-watcher.ts';
import type { Handlers } from '../handler.ts';

export const handlers: Handlers<'folder'> = {
  'folder.list': (input, { store }) => store.catalog.read(() => listFolder(store, input)),
  'folder.position': (input, { store }) => ({ index: store.catalog.read(() => positionInFolder(store, input)) }),
  'folder.map': ({ path, size }, { store }) => store.catalog.read(() => mapFolder(store, path, size)),
  'folder.watch': ({ path }, { keep }) => {
    keep(FolderWatcher).watch(path);
    return null;
  },
};
