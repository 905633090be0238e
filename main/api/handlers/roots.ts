import { approve, withdrawApproval } from '../../inventory/approval.ts';
import { describeRoots, offerRoots } from '../../inventory/roots.ts';
import { scanTargets } from '../../inventory/scan/targets.ts';
import type { Handlers } from '../handler.ts';

export const handlers: Handlers<'roots' | 'scan'> = {
  'roots.discover': (_, { store }) => ({ roots: offerRoots(store) }),
  'roots.list': (_, { store }) => ({ roots: describeRoots(store) }),
  'roots.add': async ({ path }, { store, host }) => ({
    root: await approve(store, path, host.startWalker),
    roots: describeRoots(store),
  }),
  'roots.remove': ({ path }, { store }) => {
    withdrawApproval(store, path);
    return { roots: describeRoots(store) };
  },
  'scan.start': ({ paths, mode }, { store, startJob }) => ({
    operationId: startJob('scan', { paths: scanTargets(store, paths).map(({ path }) => path), mode }),
  }),
};
