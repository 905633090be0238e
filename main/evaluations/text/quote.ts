import type { Excerpt } from '../../../shared/model/reports.ts';
import { evenMasks, mask } from './mask.ts';
import { findSecrets, REDACTED, type Secret } from './secrets.ts';
import { overlaps, replaceSpans, type Span, splitLines, Text } from './text.ts';

/** How much of a long line is shown on each side of what matters. */
const MARGIN = 120;
const LONGEST_QUOTE = 4000;
const MORE = '…';

/** A file that can only be quoted with its secrets masked. */
export class Quotable {
  readonly path: string;
  readonly text: Text;
  readonly #secrets: Secret[];
  readonly #masked: string;

  constructor(path: string, bytes: Buffer) {
    this.path = path;
    this.text = new Text(bytes);
    this.#secrets = findSecrets(this.text.content, path);
    this.#masked = mask(this.text.content, this.#secrets);
  }

  get lines(): string[] {
    return splitLines(evenMasks(this.#masked));
  }

  secretsIn(span: Span): Span[] {
    return this.#secrets.map((secret) => secret.span).filter((secret) => overlaps(secret, span));
  }

  /** The lines that hold the span, or how they would read once the `redacted` parts of it were replaced. */
  excerpt(span: Span, redacted: Span[] = []): Excerpt {
    const lines = this.text.linesOf(span);
    const [first, last] = this.text.spanOf(lines);
    const [from, to] = [Math.max(first, span[0] - MARGIN), Math.min(last, span[1] + MARGIN)];
    const shifted = redacted.map(([start, end]): Span => [start - from, end - from]);
    const shown = evenMasks(replaceSpans(this.#masked.slice(from, to), shifted, () => REDACTED));
    const isCut = to < last || shown.length > LONGEST_QUOTE;
    const quote = (from > first ? MORE : '') + shown.slice(0, LONGEST_QUOTE) + (isCut ? MORE : '');
    return { path: this.path, line: lines[0], text: splitLines(quote.toWellFormed()) };
  }
}

/** For a few words that came from a file or from the model. */
export const maskWords = (words: string): string => evenMasks(mask(words, findSecrets(words, 'words')));
