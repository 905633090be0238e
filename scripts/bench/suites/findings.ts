import type { Suite } from '../suite.ts';

export const findings: Suite = async function* () {};
