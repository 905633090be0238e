import type { CloudState, HashStatus, Provider } from './cloud.ts';
import type { ScanError, SkipReason } from './coverage.ts';

export type ItemType = 'file' | 'directory' | 'symlink' | 'special';

export interface Totals {
  /** All names but folders. */
  files: number;
  /** Folders, with the one that is totalled. */
  directories: number;
  /** The lengths of regular files, each inode once. */
  logicalBytes: number;
  /** Blocks on this disk, each inode once. */
  allocatedBytes: number;
  /** Blocks that removal would free: no placeholder, and no file with a hard link elsewhere. */
  reclaimableBytes: number;
  /** The lengths of files whose content is in the cloud. */
  cloudBytes: number;
}

/** A file or folder as the catalog knows it. A folder's sizes cover everything below it. `null` means unknown. */
export interface Item {
  name: string;
  path: string;
  type: ItemType;
  extension: string;
  contentType: string | null;
  logicalBytes: number | null;
  allocatedBytes: number | null;
  reclaimableBytes: number | null;
  cloudBytes: number | null;
  /** Something here was not read or not reached yet, so the sizes are at least what they show. */
  lowerBound: boolean;
  /** For a folder, the names below it that are not folders. */
  files: number | null;
  /** Growth on disk since the scan before the last. */
  deltaBytes: number | null;
  /** Times are ISO 8601. */
  createdAt: string | null;
  modifiedAt: string | null;
  changedAt: string | null;
  accessedAt: string | null;
  /** For a folder, the newest modification of anything below it. */
  newestAt: string | null;
  firstSeenAt: string | null;
  lastSeenAt: string | null;
  linkCount: number | null;
  /** Its blocks are also reached through a hard link elsewhere, so removing it frees less than its size. */
  shared: boolean;
  linkTarget: string | null;
  hidden: boolean;
  package: boolean;
  /** Whether `folder.list` has anything to show for it. */
  browsable: boolean;
  cloudState: CloudState;
  provider: Provider | null;
  hashStatus: HashStatus | null;
  identity: { volume: string; inode: string } | null;
  error: Omit<ScanError, 'path'> | null;
  skipped: SkipReason | null;
  /** Under a filter: the files at or below it that pass, and their size. */
  matching?: { files: number; bytes: number };
}

export const PREVIEW_LIMITS = { bytes: 50e6, pixels: 120e6 };

export const isPreviewable = ({ contentType }: { contentType: string | null }): boolean =>
  /^image\/(png|jpeg|gif|webp)$/.test(contentType ?? '');

/** An image that is on this machine, or why it is not shown. */
export type Preview =
  | { outcome: 'read'; content: Uint8Array<ArrayBuffer>; width: number; height: number }
  | { outcome: 'not-local' | 'unavailable' | 'not-an-image' | 'too-large' | 'unreadable' };
