import { StowageError } from '../../../shared/failure.ts';
import { foldName } from '../browse/name-order.ts';
import { compilePatterns } from '../patterns.ts';

const GLOB = /[*?[{]/;
/** Each further star multiplies the time that a glob can take over one long name. */
const MOST_STARS = 5;
/** The sieve has one bit for each letter. */
const LONGEST_SIEVE = 30;

export interface NameMatch {
  /** Folded text that is in every name that matches. */
  pieces: string[];
  /** Looks at the bytes of one name or of many. False only if none of them can match. */
  mayMatch(bytes: Uint8Array, start: number, end: number): boolean;
  matches(name: string): boolean;
}

/** Words must all be in a name. A glob must fit the whole name, or be in it as it is written. */
export async function compileSearch(typed: string): Promise<NameMatch> {
  const text = foldName(typed).trim();
  if (!GLOB.test(text) || text.includes('/')) {
    const words = text.split(/\s+/);
    return {
      pieces: words,
      mayMatch: sieveFor(words),
      matches: folded((name) => words.every((word) => name.includes(word))),
    };
  }
  if ((text.match(/\*+/g)?.length ?? 0) > MOST_STARS) {
    throw new StowageError('too-many-stars', { most: MOST_STARS }, 'usage');
  }
  const glob = await compilePatterns([text.replace(/\*+/g, '*')]);
  const pieces = text.split(/[[{].*[\]}]|[*?\\]/s);
  return {
    pieces,
    mayMatch: sieveFor(pieces),
    matches: folded((name) => name.includes(text) || glob.test(name, name, false)),
  };
}

const folded = (test: (name: string) => boolean) => (name: string) => test(foldName(name));

/** A shift-and search for the longest piece. A name outside ASCII always passes, since it may fold to anything. */
function sieveFor(pieces: string[]): NameMatch['mayMatch'] {
  const longest = pieces.reduce((best, piece) => (piece.length > best.length ? piece : best)).slice(0, LONGEST_SIEVE);
  if (longest === '') return () => true;
  const places = new Int32Array(256);
  for (let at = 0; at < longest.length; at++) {
    const letter = longest.charAt(at);
    for (const code of letter < '\x80' ? [letter.charCodeAt(0), letter.toUpperCase().charCodeAt(0)] : []) {
      places[code] = (places[code] as number) | (1 << at);
    }
  }
  const whole = 1 << (longest.length - 1);
  return (bytes, start, end) => {
    let state = 0;
    for (let at = start; at < end; at++) {
      const byte = bytes[at] as number;
      state = ((state << 1) | 1) & (places[byte] as number);
      if ((state & whole) | (byte & 0x80)) return true;
    }
    return false;
  };
}
