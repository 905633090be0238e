export const scan = {
  start: 'Scan now',
  again: 'Scan again',
  resume: 'Resume',
  cancel: 'Cancel scan',
  progress: 'Scan progress',
  scanning: 'Scanning',
  files: 'Files',
  folders: 'Folders',
  onDisk: 'On disk',
  errors: 'Errors',
  elapsed: 'Time',
  cancelled: { 'already-over': 'The scan was already over.', unknown: 'That scan is no longer known.' },
} as const;
