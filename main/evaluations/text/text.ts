import { isUtf8 } from 'node:buffer';
import type { Lines } from '../../../shared/model/reports.ts';
import type { Splice } from '../patch.ts';

/** The characters from the first offset up to the second. */
export type Span = [start: number, end: number];

const BOM = '\ufeff';
const LINE_END = /\r\n?|\n/g;

const isUtf16 = (bytes: Buffer) => bytes[0] === 0xff && bytes[1] === 0xfe;

/** Judges by a file's first bytes, as git does. */
export const looksLikeText = (head: Buffer): boolean => isUtf16(head) || !head.includes(0);

/** A file's characters without their BOM. Each encoding used maps back to the same bytes, which an edit relies on. */
export class Text {
  readonly content: string;
  readonly #encoding: BufferEncoding;
  readonly #bomBytes: number;
  #lineStarts: number[] | undefined;

  constructor(bytes: Buffer) {
    this.#encoding = isUtf16(bytes) ? 'utf16le' : isUtf8(bytes) ? 'utf8' : 'latin1';
    const decoded = bytes.toString(this.#encoding);
    this.#bomBytes = decoded.startsWith(BOM) ? Buffer.byteLength(BOM, this.#encoding) : 0;
    this.content = this.#bomBytes ? decoded.slice(1) : decoded;
  }

  get #starts(): number[] {
    this.#lineStarts ??= [0, ...this.content.matchAll(LINE_END).map((end) => end.index + end[0].length)];
    return this.#lineStarts;
  }

  get lineCount(): number {
    return this.#lineAt(this.content.length - 1);
  }

  linesOf([start, end]: Span): Lines {
    return [this.#lineAt(start), this.#lineAt(Math.max(start, end - 1))];
  }

  /** Whole lines, with the last one's line end. */
  spanOf([first, last]: Lines): Span {
    const { length } = this.content;
    return [this.#starts[first - 1] ?? length, this.#starts[last] ?? length];
  }

  /** The changes to the file's bytes that put `insert` in the place of each span. The spans are in order. */
  splices(spans: Span[], insert: string): Splice[] {
    const encoded = Buffer.from(insert, this.#encoding).toString('base64');
    let [character, byte] = [0, this.#bomBytes];
    const advance = (to: number) => {
      byte += Buffer.byteLength(this.content.slice(character, to), this.#encoding);
      character = to;
      return byte;
    };
    return spans.map(([start, end]) => ({ start: advance(start), end: advance(end), insert: encoded }));
  }

  #lineAt(offset: number): number {
    const starts = this.#starts;
    let [low, high] = [1, starts.length];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((starts[middle - 1] ?? 0) <= offset) low = middle;
      else high = middle - 1;
    }
    return low;
  }
}

export const splitLines = (text: string): string[] => text.replace(/(\r\n?|\n)$/, '').split(LINE_END);

export const overlaps = (a: Span, b: Span): boolean => a[0] < b[1] && b[0] < a[1];

/** The spans are in order, and apart. */
export function replaceSpans(text: string, spans: Span[], replace: (old: string) => string): string {
  let [result, at] = ['', 0];
  for (const [start, end] of spans) {
    result += text.slice(at, start) + replace(text.slice(start, end));
    at = end;
  }
  return result + text.slice(at);
}
