import { pageInfo, pageRows } from '../../../shared/paging.ts';
import { previewExclusion } from '../../inventory/exclusion-preview.ts';
import { listExclusions, removeExclusion, setExclusions, setPreset } from '../../inventory/exclusions.ts';
import { compilePatterns } from '../../inventory/patterns.ts';
import type { Handlers } from '../handler.ts';

export const handlers: Handlers<'exclusions'> = {
  'exclusions.list': (_, { store }) => ({ exclusions: listExclusions(store) }),
  'exclusions.set': async ({ pattern, enabled }, { store }) => {
    // One that does not compile would fail every later scan.
    await compilePatterns([pattern]);
    setExclusions(store, [pattern], enabled);
    return { exclusions: listExclusions(store) };
  },
  'exclusions.remove': ({ pattern }, { store }) => {
    removeExclusion(store, pattern);
    return { exclusions: listExclusions(store) };
  },
  'exclusions.preset': ({ preset, enabled }, { store }) => {
    setPreset(store, preset, enabled);
    return { exclusions: listExclusions(store) };
  },
  'exclusions.preview': async ({ pattern, ...paging }, { store }) => {
    const matcher = await compilePatterns([pattern]);
    const preview = store.catalog.read(() => previewExclusion(store, matcher));
    return { ...preview, matches: pageRows(preview.matches, paging), ...pageInfo(preview.count, paging) };
  },
};
