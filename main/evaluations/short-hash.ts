import { hash } from 'node:crypto';

const DIGITS = 16;

/** Recognises something again without keeping it. */
export const shortHash = (...parts: unknown[]): string =>
  hash('sha256', JSON.stringify(parts), 'base64url').slice(0, DIGITS);
