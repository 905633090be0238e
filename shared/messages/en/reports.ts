export const reports = {} as const;

export const reportsFailures = {} as const;

export const reportsJobKinds = {} as const;
