import type { Secret } from './secrets.ts';
import { replaceSpans } from './text.ts';

const DOT = '•';
const DOTS = /•{2,}/g;
/** A shorter secret is too likely to be an ordinary word elsewhere. */
const SHORTEST_REPEAT = 8;
/** Each costs a pass over the file. A token that is repeated is found by its rule anyway. */
const MOST_REPEATS = 100;

const TOKEN = /[\w+/-]{20,}/g;
const CHANGE_OF_CLASS = /[a-z](?=[A-Z\d])|[A-Z](?=[a-z\d])|\d(?=[a-zA-Z])/g;
/** Random characters change between capitals, small letters and digits about every second one; names and paths seldom. */
const LEAST_CHANGES = 0.3;

const hide = (text: string) => text.replace(/[^\r\n]/g, DOT);
const looksRandom = (token: string) =>
  /\d/.test(token) && (token.match(CHANGE_OF_CLASS)?.length ?? 0) >= token.length * LEAST_CHANGES;

/**
 * Hides the secrets, their repeats, and anything else that looks random, since a key may be recognised in one place by
 * the words around it and stand bare in another. Every character keeps its offset.
 */
export function mask(content: string, secrets: Secret[]): string {
  const spans = secrets.map(({ span }) => span);
  const values = new Set(spans.map((span) => content.slice(...span)).filter(({ length }) => length >= SHORTEST_REPEAT));
  let masked = replaceSpans(content, spans, hide);
  for (const value of values.values().take(MOST_REPEATS)) masked = masked.replaceAll(value, hide);
  return masked.replace(TOKEN, (token) => (looksRandom(token) ? hide(token) : token));
}

/** Makes masked text tell nothing of a secret's length either. */
export const evenMasks = (masked: string): string => masked.replace(DOTS, DOT.repeat(8));
