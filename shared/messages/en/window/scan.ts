export const scan = {
  start: 'Scan now',
  again: 'Scan again',
  age: 'Scanned {{age}}',
  resume: 'Resume',
  cancel: 'Cancel scan',
  scanning: 'Scanning',
  files: 'Files',
  folders: 'Folders',
  onDisk: 'On disk',
  errors: 'Errors',
  elapsed: 'Time',
} as const;
