import { approve, withdrawApproval } from '../../inventory/approval.ts';
import { describeRoots, offerRoots } from '../../inventory/roots.ts';
import { scanTargets } from '../../inventory/scan/targets.ts';
import type { Handlers } from '../handler.ts';

export const handlers: Handlers<'roots' | 'scan'> = {
  'roots.discover': (_, { store }) => ({ roots: offerRoots(store) }),
  'roots.list': (_, { store }) => ({ roots: describeRoots(store) }),
  'roots.add': async ({ path }, { store, host }) => {
    const [root = path] = await approve(store, [path], host.startWalker);
    return { root, roots: describeRoots(store) };
  },
  'roots.remove': async ({ path }, { store }) => {
    withdrawApproval(store, path);
    (await import('../../evidence/stored.ts')).forgetUnapprovedFindings(store);
    (await import('../../evaluations/forget.ts')).forgetUnapproved(store);
    return { roots: describeRoots(store) };
  },
  'scan.start': async (request, { store, host, startJob }) => {
    const named = request.approve ? await approve(store, request.paths, host.startWalker) : request.paths;
    const targets = scanTargets(store, named);
    const volumes = targets.map(({ root }) => root.volume.key);
    return { operationId: startJob('scan', { paths: targets.map(({ path }) => path), mode: request.mode }, volumes) };
  },
};
