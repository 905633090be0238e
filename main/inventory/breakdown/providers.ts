import type { ProviderShare } from '../../../shared/model/overview.ts';
import type { Store } from '../../catalog/store.ts';
import { isWithin } from '../../platform/paths.ts';
import type { SyncRoot } from '../../platform/volume.ts';
import { cloudZone } from '../cloud-state.ts';
import { findPlace, type Located, outermost } from '../place.ts';
import { combinedTotals } from '../totals.ts';

/** For the scanned places of one volume, from the totals of its sync roots' folders. What is left is in no cloud. */
export function providerShares(
  store: Store,
  places: Located[],
  whole: { allocatedBytes: number; cloudBytes: number },
  syncRoots: SyncRoot[],
): ProviderShare[] {
  const zoneOf = ({ path, root }: Located) => cloudZone(path, root.volume, syncRoots);
  const inCloud = places.flatMap((place) =>
    zoneOf(place)
      ? [place]
      : syncRoots.flatMap(({ path }) => (isWithin(path, place.path) && findPlace([place.root], path)) || []),
  );
  const scanned = outermost(store, inCloud).filter(({ folder }) => folder);
  const rest = { provider: null, localBytes: whole.allocatedBytes, cloudOnlyBytes: whole.cloudBytes };
  const shares = [...Map.groupBy(scanned, (place) => zoneOf(place)?.provider ?? null)].map(([provider, same]) => {
    const { allocatedBytes, cloudBytes } = combinedTotals(store, same);
    rest.localBytes -= allocatedBytes;
    rest.cloudOnlyBytes -= cloudBytes;
    return { provider, localBytes: allocatedBytes, cloudOnlyBytes: cloudBytes };
  });
  return mergeProviders(rest.localBytes > 0 || shares.length === 0 ? [rest, ...shares] : shares);
}

/** Largest on this disk first. */
export function mergeProviders(parts: ProviderShare[]): ProviderShare[] {
  return [...Map.groupBy(parts, ({ provider }) => provider)]
    .map(([provider, same]) => ({
      provider,
      localBytes: same.reduce((sum, { localBytes }) => sum + localBytes, 0),
      cloudOnlyBytes: same.reduce((sum, { cloudOnlyBytes }) => sum + cloudOnlyBytes, 0),
    }))
    .sort((a, b) => b.localBytes - a.localBytes);
}
