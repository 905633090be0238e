import type { Suite } from '../suite.ts';

export const duplicates: Suite = async function* () {};
