// Clones are files that share blocks, so removing one frees less than its size.

import { sharedExtentBytes } from './linux/extents.ts';
import { macCalls } from './macos/calls.ts';
import { privateBytes } from './macos/private-size.ts';
import type { Handle } from './opener.ts';

/** `none`: its files never share blocks. `measured`: ask each open file. `unknown`: they may, and it does not say. */
export type CloneSupport = 'none' | 'measured' | 'unknown';

const MEASURED = /^(apfs|bcachefs|btrfs|ocfs2|overlay|xfs)$/i;
const NONE = /^(erofs|exfat|ext[234]|f2fs|fat\d*|hfs|hfsplus|iso9660|jfs|msdos|ntfs3?|ramfs|squashfs|tmpfs|udf|vfat)$/i;

/** By the `type` of a volume or mount. */
export function cloneSupport(type: string): CloneSupport {
  if (NONE.test(type)) return 'none';
  return MEASURED.test(type) ? 'measured' : 'unknown';
}

/** For the read gate, whose open files offer it as `sharedBytes`. `null` if the system does not say. */
export function sharedBytesOf(file: Handle, allocated: number): number | null {
  if (process.platform === 'win32') return null;
  if (process.platform === 'darwin') {
    const own = privateBytes(macCalls(), file);
    return own === null ? null : Math.max(0, allocated - own);
  }
  const shared = sharedExtentBytes(file);
  // A compressed extent is reported at its full length.
  return shared === null ? null : Math.min(shared, allocated);
}
