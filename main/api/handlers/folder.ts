import { isFiltering } from '../../../shared/model/filter.ts';
import { mapFolder } from '../../inventory/browse/folder-map.ts';
import { listFolder, positionInFolder } from '../../inventory/browse/folder-page.ts';
import { Lens, type LensSettings } from '../../inventory/browse/lens.ts';
import { previewImage } from '../../inventory/browse/preview.ts';
import { Summing } from '../../inventory/browse/summing.ts';
import { type View, viewOf } from '../../inventory/browse/view.ts';
import { FolderWatcher } from '../../inventory/watch/folder-watcher.ts';
import type { Engine, Handlers } from '../handler.ts';

/** Gets the sums first, if there is a use for them, and then reads all else at one moment. */
async function look<Answer>(
  { store, keep }: Engine,
  input: LensSettings & { path: string },
  answer: (view: View, lens: Lens) => Answer,
  needsKinds = false,
): Promise<Answer> {
  const needsSums = needsKinds || isFiltering(input.filter ?? {});
  const sums = needsSums ? await keep(Summing).sumsFor(viewOf(store, input.path), input) : undefined;
  return store.catalog.read(() => {
    const view = viewOf(store, input.path);
    return answer(view, new Lens(view, input, sums));
  });
}

export const handlers: Handlers<'folder'> = {
  'folder.list': (input, engine) => look(engine, input, (view, lens) => listFolder(view, lens, input)),
  'folder.position': (input, engine) =>
    look(engine, input, (view, lens) => ({ index: positionInFolder(view, lens, input) })),
  'folder.map': ({ colouring = 'kind', ...input }, engine) =>
    look(engine, input, (view, lens) => mapFolder(view, lens, colouring), colouring === 'kind'),
  'folder.sum': (input, { store, keep }) => keep(Summing).advance(viewOf(store, input.path), input),
  'folder.preview': ({ path }, { store }) => previewImage(viewOf(store, path)),
  'folder.watch': ({ path }, { keep }) => {
    keep(FolderWatcher).watch(path);
    return null;
  },
};
