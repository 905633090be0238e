import { observed } from '../../shared/model/evidence.ts';
import type { Described } from '../../shared/model/findings.ts';
import { blank, describe } from './describe.ts';
import type { UsageProbe } from './probes/usage.ts';
import type { Scene } from './rules/rule.ts';

/**
 * What a provider's own "remove download" would free in each scanned cloud folder. It is the provider's resource and
 * not a path, because deleting those files would delete them everywhere.
 */
export function cloudDownloads({ tree, machine }: Scene, usage: UsageProbe): Described[] {
  return machine.syncRoots().flatMap(({ path, provider }) => {
    const spot = tree.at(path);
    if (!spot?.folder || spot.folder.logical <= spot.folder.cloud) return [];
    const { volume, reclaimableBytes, evidence } = describe(spot, undefined);
    const item = blank({ type: 'tool', tool: provider, id: path }, 'cloud', 'cloud-downloads');
    const { fingerprint, logicalBytes, physicalBytes, lastModified } = evidence;
    return {
      ...item,
      label: path,
      volume,
      reclaimableBytes,
      upTo: true,
      evidence: {
        ...item.evidence,
        ...{ fingerprint, logicalBytes, physicalBytes, lastModified, reclaimableBytes: evidence.reclaimableBytes },
        ...usage.look([path], undefined),
        marks: observed([]),
        regenerability: 'regenerable',
        recoverability: 'download',
        sources: ['catalog', 'processes'],
      },
    };
  });
}
