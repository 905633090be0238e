import type { Provider } from '../../shared/model/cloud.ts';
import type { RootKind } from '../../shared/model/root.ts';

/**
 * `local` is a disk or memory that the kernel itself serves. `network`, `cloud` and `fuse` are served by something that
 * can hang. `virtual` holds no data, like `proc`.
 */
export type MountKind = 'local' | 'network' | 'cloud' | 'fuse' | 'virtual';

export const canHang = (kind: MountKind): boolean => kind === 'network' || kind === 'cloud' || kind === 'fuse';

export interface Mount {
  path: string;
  type: string;
  kind: MountKind;
  provider: Provider | null;
  source: string;
  /** Equal for two mounts of one filesystem, for as long as it stays mounted. */
  device: string;
  /** The folder of that filesystem which is mounted here: `/`, unless this is a bind mount or a subvolume. */
  subtree: string;
  /** What the system shows people for it, where the mount table says. `null` if it is not meant to be shown. */
  label?: string | null;
}

/** A tree of files in which an inode number means one file. */
export interface Volume {
  /** The same when the drive comes back under another device number or mount point, and different for another drive. */
  key: string;
  /** Where its top is now: the mount point, or the top of a btrfs subvolume. */
  path: string;
  type: string;
  kind: MountKind;
  provider: Provider | null;
}

export interface Drive {
  path: string;
  name: string;
  kind: RootKind;
}

/** A folder that a provider keeps in step with the cloud. */
export interface SyncRoot {
  path: string;
  provider: Provider;
  account: string | null;
}
