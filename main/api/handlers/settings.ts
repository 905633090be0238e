import { cacheStatus } from '../../catalog/cache-status.ts';
import { readSettings, writeSettings } from '../../catalog/settings.ts';
import type { Handlers } from '../handler.ts';

export const handlers: Handlers<'settings' | 'cache'> = {
  'settings.get': (_, { store }) => readSettings(store),
  'settings.set': (changes, { store }) => {
    writeSettings(store, changes);
    return readSettings(store);
  },
  'cache.status': (_, { store }) => cacheStatus(store.folder),
};
