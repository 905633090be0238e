import { revealablePath } from '../../inventory/place.ts';
import type { Handlers } from '../handler.ts';

export const handlers: Handlers<'insight'> = {
  'insight.revealable': ({ path }, { store }) => ({ path: revealablePath(store, path) }),
};
