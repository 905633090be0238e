import type { RootKind } from '../../shared/model/root.ts';
import { innermost, namesBelow } from './paths.ts';
import { canHang, type Mount } from './volume.ts';

/** The mount points to pass to `resolve` as `avoid`. */
export const hangingPaths = (mounts: Mount[]): string[] =>
  mounts.filter((mount) => canHang(mount.kind)).map((mount) => mount.path);

/** The mount that holds a resolved path. Inside a chroot the table may have none. */
export function mountOf(path: string, mounts: Mount[]): Mount {
  return (
    innermost(mounts, path) ?? {
      path: '/',
      type: 'unknown',
      kind: 'local',
      provider: null,
      source: '',
      device: '',
      subtree: '/',
    }
  );
}

/** Where a path lies in its filesystem, whichever folder of that is mounted and wherever. */
export function pathInFilesystem(path: string, mount: Mount): string {
  return `/${[...mount.subtree.split('/').filter(Boolean), ...namesBelow(mount.path, path)].join('/')}`;
}

export function driveKind({ kind }: Mount): RootKind {
  return kind === 'cloud' || kind === 'network' ? kind : 'external';
}
