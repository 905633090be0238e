import { createContext, Script } from 'node:vm';
import type { Root } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { frontmatterFromMarkdown } from 'mdast-util-frontmatter';
import { frontmatter } from 'micromark-extension-frontmatter';

/** The parser's time can grow with the square of a line's length, so a longer line is read as plain words. */
const LONGEST_LINE = 10_000;
const PARSE_DEADLINE_MS = 5000;

/** `[a](my note.md)` is no link in CommonMark, but people mean it as one. The spaces are hidden from the parser. */
const DESTINATION = /(?<=\]\()[^\s<()"](?:[^()"\r\n]|\([^()"\r\n]*\)){0,1000}?(?=(?: +"[^"\r\n]*")? *\))/g;
const HIDDEN_SPACE = '\ue000';

/** A script with a timeout is the one way to stop code that never yields. */
const deadline = { script: new Script('parse()'), context: createContext() };

export const destinationOf = ({ url }: { url: string }): string => url.replaceAll(HIDDEN_SPACE, ' ');

/** Hands `read` the tree, whose offsets are those of `content`. `null` if that is too deep or takes too long. */
export function readMarkdown<Value>(content: string, read: (tree: Root) => Value): Value | null {
  deadline.context.parse = () => {
    const prepared = content
      .replace(/[^\r\n]+/g, (line) => (line.length > LONGEST_LINE ? 'x'.repeat(line.length) : line))
      .replace(DESTINATION, (destination) => destination.replaceAll(' ', HIDDEN_SPACE));
    return read(fromMarkdown(prepared, { extensions: [frontmatter()], mdastExtensions: [frontmatterFromMarkdown()] }));
  };
  try {
    return deadline.script.runInContext(deadline.context, { timeout: PARSE_DEADLINE_MS });
  } catch (error) {
    // The timeout's error is of the script's own context, so `instanceof` does not know it.
    if (error instanceof RangeError || Object(error).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT') return null;
    throw error;
  }
}
