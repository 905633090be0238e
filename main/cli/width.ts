import { once } from '../platform/once.ts';

/** Latin letters, punctuation and mathematical signs, which each take one column. */
const NARROW = /^[ -\u02ff\u2010-\u2027\u2190-\u22ff]*$/;

// Its tables take some 30 ms to load, which most commands can do without. Only `require` is both lazy and synchronous.
const stringWidth = once(() => (require('string-width') as typeof import('string-width')).default);

/** The columns that a text takes in a terminal. */
export const widthOf = (text: string): number => (NARROW.test(text) ? text.length : stringWidth()(text));

export const widest = (texts: string[]): number => texts.reduce((most, text) => Math.max(most, widthOf(text)), 0);

const gap = (text: string, width: number) => (width > 0 ? ' '.repeat(Math.max(0, width - widthOf(text))) : '');
export const padEnd = (text: string, width: number): string => text + gap(text, width);
export const padStart = (text: string, width: number): string => gap(text, width) + text;

export function cut(text: string, width: number): string {
  const characters = [...text].slice(0, width);
  while (widthOf(characters.join('')) > width) characters.pop();
  return characters.join('');
}
