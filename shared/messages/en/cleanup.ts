export const cleanup = {
  addToReview: 'Add {{name}} to the review',
} as const;

export const cleanupFailures = {} as const;

export const cleanupJobKinds = {} as const;
