export const jobs = {
  progress: '{{kind}} progress',
  cancel: 'Cancel',
  cancelled: { 'already-over': 'It was already over.', unknown: 'That job is no longer known.' },
} as const;
