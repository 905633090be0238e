import type { Suite } from '../suite.ts';

export const reports: Suite = async function* () {};
