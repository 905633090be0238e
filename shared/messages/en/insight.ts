export const insight = {} as const;

export const insightFailures = {} as const;

export const insightJobKinds = {} as const;
