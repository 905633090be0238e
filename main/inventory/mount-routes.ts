// A bind mount is a second route to the same files. These rules keep each file to one.
import type { SkipReason } from '../../shared/model/coverage.ts';
import { platform } from '../platform/index.ts';
import { mountOf, pathInFilesystem } from '../platform/mount-table.ts';
import { childPath, isWithin } from '../platform/paths.ts';
import type { Mount } from '../platform/volume.ts';

const namesInFilesystem = (path: string, mount: Mount) => pathInFilesystem(path, mount).split('/').filter(Boolean);

/** The path at or below `outer` that shows the same files as `path` does on another mount; `null` if there is none. */
export function routeThrough(outer: string, path: string, mounts: Mount[]): string | null {
  const [outerMount, mount] = [mountOf(outer, mounts), mountOf(path, mounts)];
  if (outerMount.path === mount.path || outerMount.device !== mount.device) return null;
  const [above, below] = [namesInFilesystem(outer, outerMount), namesInFilesystem(path, mount)];
  if (!above.every((name, index) => below[index] === name)) return null;
  const route = below.slice(above.length).reduce(childPath, outer);
  const reached = platform.volumeOf(route, mounts).path === platform.volumeOf(outer, mounts).path;
  return reached ? route : null;
}

/** For each mount point below a root: why it is left out, or `null` for a bind mount that is the only way to its files. */
export function mountDecisions(root: string, roots: string[], mounts: Mount[]): Map<string, SkipReason | null> {
  const own = mountOf(root, mounts);
  const counted = [...roots];
  const decisions = new Map<string, SkipReason | null>();

  function decide({ path, kind, device, type }: Mount): SkipReason | null {
    if (kind === 'virtual') return 'virtual-filesystem';
    if (device !== own.device || roots.some((other) => isWithin(other, path))) return 'other-filesystem';
    const overlaps = (other: string) => routeThrough(other, path, mounts) || routeThrough(path, other, mounts);
    if (counted.some(overlaps)) return 'already-counted';
    // Each subvolume numbers its inodes afresh, so it cannot share a tree with another.
    return type === 'btrfs' ? 'subvolume' : null;
  }

  const below = mounts.filter(({ path }) => path !== root && isWithin(path, root));
  for (const mount of below.sort((a, b) => a.subtree.length - b.subtree.length)) {
    const decision = decide(mount);
    decisions.set(mount.path, decision);
    if (decision === null) counted.push(mount.path);
  }
  return decisions;
}
