import { cleanupJobKinds } from './cleanup.ts';
import { duplicatesJobKinds } from './duplicates.ts';
import { findingsJobKinds } from './findings.ts';
import { insightJobKinds } from './insight.ts';
import { reportsJobKinds } from './reports.ts';

/** Plain words for the model's values, shared by the window and the command line. */
export const terms = {
  unknown: 'Unknown',
  errorKind: {
    'permission-denied': 'No permission',
    'unavailable-volume': 'Drive not available',
    'inaccessible-placeholder': 'Cloud item not reachable',
    'path-race': 'Changed during the scan',
    io: 'Read error',
  },
  remedy: {
    'grant-access': 'Give your account read access to these folders, then retry.',
    'full-disk-access': 'Allow Stowage in System Settings › Privacy & Security › Full Disk Access, then retry.',
    reconnect: 'Connect or mount the drive again, then retry. What was scanned before is kept.',
    'check-provider': 'Check that the sync app is running and signed in, then retry.',
    retry: 'These were moved or replaced while the scan ran. Retry to see them as they are now.',
    forget: 'This folder is gone, and what is shown is from its last scan. Put it back, or remove it from Stowage.',
    'raise-limit': 'Too many files were open. Raise the limit on open files, then retry.',
    'check-disk': 'Retry. If the error stays, check the drive for faults.',
  },
  skipReason: {
    'other-filesystem': 'Another drive or mount',
    'virtual-filesystem': 'Virtual filesystem',
    'already-counted': 'Counted under another path',
    subvolume: 'Subvolume or snapshot',
    excluded: 'Excluded',
    'placeholder-folder': 'Cloud-only folder',
  },
  gapCause: {
    unreadable: 'folders that could not be read',
    'not-finished': 'folders that the scan did not reach',
    'left-out': 'excluded folders, subvolumes and files hidden under mounts',
    filesystem: 'the filesystem’s own records, snapshots, and deleted files that are still open',
    'shared-blocks': 'clones or compression, which make files look larger than the space they take',
  },
  cloudState: {
    NOT_CLOUD: 'Local',
    CLOUD_ONLY: 'Cloud only',
    DOWNLOADED: 'Downloaded',
    SYNCED_LOCAL: 'Synced',
    PINNED_LOCAL: 'Kept on this device',
    ERROR_OR_CONFLICT: 'Sync error or conflict',
    CLOUD_UNKNOWN: 'Cloud, state unknown',
  },
  provider: {
    icloud: 'iCloud Drive',
    onedrive: 'OneDrive',
    dropbox: 'Dropbox',
    'google-drive': 'Google Drive',
    nextcloud: 'Nextcloud',
    box: 'Box',
    rclone: 'rclone',
    other: 'Cloud storage',
  },
  rootKind: {
    home: 'Home folder',
    disk: 'Whole disk',
    external: 'Drive',
    network: 'Network drive',
    cloud: 'Cloud folder',
    folder: 'Folder',
  },
  jobKind: {
    scan: 'Scan',
    ...findingsJobKinds,
    ...duplicatesJobKinds,
    ...cleanupJobKinds,
    ...reportsJobKinds,
    ...insightJobKinds,
  },
  jobState: {
    queued: 'Waiting',
    running: 'Running',
    cancelling: 'Stopping',
    completed: 'Done',
    partial: 'Partial',
    failed: 'Failed',
  },
  change: { grew: 'Grew', shrank: 'Shrank', appeared: 'Appeared', went: 'Went' },
  preset: {
    system: 'System folders',
    node_modules: 'node_modules',
    build: 'Build folders',
    cache: 'Cache folders',
  },
} as const;
