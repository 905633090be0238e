export const search = {} as const;

export const searchFailures = {} as const;
