import { path, takes } from './operation.ts';

export const insight = {
  /** The check behind `desktop.reveal`. */
  'insight.revealable': takes({ path }).gives<{ path: string }>(),
};
