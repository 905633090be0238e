export const parts = {
  loading: 'Loading…',
  failed: 'This couldn’t be shown',
  tryAgain: 'Try again',
  justNow: 'just now',
  cancel: 'Cancel',
  dismiss: 'Dismiss',
} as const;
