import { StowageError } from '../../../shared/failure.ts';
import { showImport, shownImports } from '../../catalog/imports.ts';
import { describeImport } from '../../inventory/imported.ts';
import { revealablePath } from '../../inventory/place.ts';
import type { Handlers } from '../handler.ts';

export const handlers: Handlers<'insight'> = {
  'insight.import': (request, { startJob }) => ({ operationId: startJob('import', request) }),
  'insight.imports': (_, { store }) => ({ imports: shownImports(store.catalog).map(describeImport) }),
  'insight.removeImport': ({ id }, { store, startJob }) => {
    if (id !== undefined && !showImport(store.catalog, id, false)) throw new StowageError('unknown-import', { id });
    return { operationId: startJob('sweep', {}) };
  },
  'insight.export': (request, { startJob }) => ({ operationId: startJob('export', request) }),
  'insight.revealable': ({ path }, { store }) => ({ path: revealablePath(store, path) }),
};
