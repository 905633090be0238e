import { Passes } from '../../inventory/browse/passes.ts';
import type { BestHits } from '../../inventory/search/best-hits.ts';
import { type Found, find } from '../../inventory/search/find.ts';
import { largest } from '../../inventory/search/largest.ts';
import type { Handlers } from '../handler.ts';

class Searches extends Passes<Found> {}
class Rankings extends Passes<BestHits<number>> {}

export const handlers: Handlers<'search'> = {
  'search.find': (input, { store, keep }) => find(store, keep(Searches), input),
  'search.largest': (input, { store, keep }) => largest(store, keep(Rankings), input),
};
