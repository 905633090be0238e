import { isFiltering } from '../../../shared/model/filter.ts';
import { Passes } from '../../inventory/browse/passes.ts';
import type { BestHits } from '../../inventory/search/best-hits.ts';
import { type Found, find } from '../../inventory/search/find.ts';
import { largest } from '../../inventory/search/largest.ts';
import type { Handlers } from '../handler.ts';

class Searches extends Passes<Found> {}
class Rankings extends Passes<BestHits<number>> {}

export const handlers: Handlers<'search'> = {
  'search.find': (input, { store, keep }) => find(store, keep(Searches), input),
  async 'search.largest'(input, { store, keep }) {
    // Totals say nothing of type, age or cloud state, so those filters take a pass over everything.
    if (!isFiltering({ ...input.filter, minSize: '' })) return largest(store, keep(Rankings), input);
    const request = { ...input, text: '', reverse: false, hurry: false };
    const { entries, scannedAt, complete, next } = await find(store, keep(Searches), request);
    return { entries, scannedAt, complete, next };
  },
};
