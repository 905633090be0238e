import type { Suite } from '../suite.ts';

export const insight: Suite = async function* () {};
