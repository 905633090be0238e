export const findings = {} as const;

export const findingsFailures = {} as const;

export const findingsJobKinds = {} as const;
