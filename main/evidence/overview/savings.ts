import { RECOVERABILITIES } from '../../../shared/model/evidence.ts';
import type { Saving } from '../../../shared/model/findings.ts';
import type { Proposal, SavingClass, SavingTotal } from '../../../shared/model/overview.ts';
import { isWithin } from '../../platform/paths.ts';

type Removable = Proposal['items'][number];

const totalOf = (savings: Saving[]): SavingTotal => ({
  count: savings.length,
  bytes: savings.reduce((sum, { reclaimableBytes }) => sum + reclaimableBytes, 0),
  upTo: savings.some(({ upTo }) => upTo),
});

const removable = (savings: Saving[], policy: 'safe' | 'ask') =>
  savings.filter(
    (saving): saving is Removable =>
      !saving.reportOnly && saving.path !== null && saving.policy === policy && saving.reclaimableBytes > 0,
  );

/** A cloud folder's downloads include the findings inside it, whose bytes are counted there and not again. */
function reportOnly(savings: Saving[]): Saving[] {
  return savings
    .filter((saving) => saving.reportOnly)
    .map((outer) => {
      if (outer.category !== 'cloud') return outer;
      const folder = outer.id.slice(outer.id.indexOf(':') + 1);
      const inside = ({ path, policy, reportOnly }: Saving) =>
        path !== null && (reportOnly || policy !== 'protected') && isWithin(path, folder);
      const counted = totalOf(savings.filter(inside)).bytes;
      return { ...outer, reclaimableBytes: outer.reclaimableBytes - counted };
    })
    .filter(({ reclaimableBytes }) => reclaimableBytes > 0)
    .sort((a, b) => b.reclaimableBytes - a.reclaimableBytes);
}

export const totalsByClass = (savings: Saving[]): Record<SavingClass, SavingTotal> => ({
  safe: totalOf(removable(savings, 'safe')),
  ask: totalOf(removable(savings, 'ask')),
  reportOnly: totalOf(reportOnly(savings)),
});

/** Takes from the cheapest to get back until there is enough, and nothing dearer while anything cheaper is left. */
export function propose(savings: Saving[], volume: string, targetBytes: number): Proposal {
  const here = savings.filter((saving) => saving.volume === volume);
  const items: Removable[] = [];
  let needed = targetBytes;
  for (const policy of ['safe', 'ask'] as const) {
    const byCost = Map.groupBy(removable(here, policy), ({ recoverability }) => recoverability);
    for (const cost of RECOVERABILITIES) {
      const largestFirst = byCost.get(cost)?.sort((a, b) => b.reclaimableBytes - a.reclaimableBytes) ?? [];
      for (const [index, largest] of largestFirst.entries()) {
        if (needed <= 0) break;
        // Where one is enough, the smallest such removes least.
        const isEnough = ({ reclaimableBytes }: Saving) => reclaimableBytes >= needed;
        const taken = (isEnough(largest) && largestFirst.slice(index).findLast(isEnough)) || largest;
        items.push(taken);
        needed -= taken.reclaimableBytes;
      }
    }
  }
  const { safe, ask } = totalsByClass(items);
  const nearby = savings.filter((saving) => saving.volume === volume || saving.volume === null);
  return { targetBytes, items, safe, ask, shortfallBytes: Math.max(needed, 0), reportOnly: reportOnly(nearby) };
}
