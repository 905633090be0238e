export const duplicates = {} as const;

export const duplicatesFailures = {} as const;

export const duplicatesJobKinds = {} as const;
