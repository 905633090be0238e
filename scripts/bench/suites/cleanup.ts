import type { Suite } from '../suite.ts';

export const cleanup: Suite = async function* () {};
