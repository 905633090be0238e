export const cleanup = {} as const;

export const cleanupFailures = {} as const;

export const cleanupJobKinds = {} as const;
