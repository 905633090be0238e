import type { Nodes, Paragraph, Parents, Root } from 'mdast';
import { visit } from 'unist-util-visit';
import { isMap, isScalar, parseDocument } from 'yaml';
import type { Lines } from '../../../shared/model/reports.ts';
import { shortHash } from '../short-hash.ts';
import { overlaps, type Span, type Text } from '../text/text.ts';
import { destinationOf } from './markdown.ts';

const SHORTEST_PARAGRAPH = 24;

/** A drive's letter is no scheme. */
const NOT_A_FILE = /^([a-z][a-z\d+.-]+:|\/\/|#|$)/i;
const PATHS = [
  /(?<![^\s("'=])(~|\.{1,2})[\\/][\p{L}\d._-]/u,
  /(?<![^\s("'=])\/[\p{L}\d._-]+\/[\p{L}\d._-]/u,
  /\b[A-Z]:\\\S/,
  /(?<![^\s("'=])([\p{L}\d_-][\p{L}\d._-]*[\\/])+[\p{L}\d_-]+\.[a-z]{1,5}\b/u,
];
/** In code, less is enough: a name with a slash or an extension, or a small word followed by arguments. */
const PATH_OR_COMMAND = /^(?![a-z]+:\/\/)(\S*[\\/]\S*|[\w.-]*\.[a-z]{1,5}|(\$ )?[a-z][\w.+-]* +[^\s=].*)$/;
const COMMANDS = [
  /\b(npm|yarn|pip3?|cargo|docker|brew|apt|git|go) (run|install|test|build|add|push|pull|commit|rebase|compose)\b/,
  /\b(npx|pnpm|pytest|kubectl|sudo) /,
  /(?<!\S)--[a-z]{2}/,
];

export interface Passage {
  lines: Lines;
  span: Span;
}

/** `removal` is what can go without harming what is around it. */
export type Removable = Passage & { removal: Span | null };

/** What the checks need of a note: positions and hashes, and the files that an index names. */
export interface NoteFacts {
  /** Where the front matter says `type: user`. */
  aboutUser: Passage | null;
  /** The first path or command. */
  mention: Passage | null;
  /** A target is `null` if it is not a file. */
  links: (Removable & { target: string | null })[];
  paragraphs: (Removable & { hash: string })[];
}

const spanOf = ({ position }: Nodes): Span => [position?.start.offset ?? 0, position?.end.offset ?? 0];

export function noteFacts(tree: Root, text: Text, isIndex: boolean, secrets: Span[]): NoteFacts {
  const facts: NoteFacts = { aboutUser: null, mention: null, links: [], paragraphs: [] };
  const passage = (span: Span): Passage => ({ span, lines: text.linesOf(span) });
  visit(tree, (node, _, parent) => {
    const span = spanOf(node);
    if (node.type === 'yaml') {
      const said = userType(text, span);
      facts.aboutUser = said && passage(said);
    } else if (node.type === 'link' || node.type === 'definition') {
      const url = destinationOf(node);
      const holdsSecret = (secret: Span) => overlaps(secret, span) && url.includes(text.content.slice(...secret));
      const isFile = !NOT_A_FILE.test(url) && !secrets.some(holdsSecret);
      const removal = text.spanOf(text.linesOf(span));
      if (isIndex) facts.links.push({ ...passage(span), removal, target: isFile ? url : null });
      return 'skip';
    } else if (node.type === 'paragraph') {
      // An index's entries read alike in two folders, and still lead to different notes.
      if (isIndex && node.children.some(({ type }) => type === 'link' || type === 'linkReference')) return;
      const words = wordsOf(text.content.slice(...span));
      if (words.length < SHORTEST_PARAGRAPH) return;
      facts.paragraphs.push({ ...passage(span), hash: shortHash(words), removal: removalOf(node, parent, text) });
    } else if (!facts.mention) {
      const at = mentionIn(node, text.content.slice(...span));
      if (at >= 0) facts.mention = passage([span[0] + at, span[0] + at + 1]);
    }
    return;
  });
  return facts;
}

/** However it is wrapped, quoted or composed, and whatever an editor has made of its punctuation. */
const wordsOf = (source: string) =>
  source
    .replace(/[\r\n][\s>]*|\s/g, ' ')
    .replace(/ +/g, ' ')
    .trim()
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/[–—]|--/g, '-')
    .normalize('NFKC');

/** Each line is read alone, since a description with a colon in it is common and is not valid YAML. */
function userType(text: Text, matter: Span): Span | null {
  const [first, last] = text.linesOf(matter);
  let isNested = false;
  for (let line = first + 1; line < last; line++) {
    const span = text.spanOf([line, line]);
    const source = text.content.slice(...span).trimEnd();
    if (/^\S/.test(source)) isNested = source === 'metadata:';
    else if (!isNested) continue;
    const entry = /^\s*["']?type\b/.test(source) && parseDocument(source).contents;
    const type = isMap(entry) && entry.get('type', true);
    if (isScalar(type) && String(type.value).toLowerCase() === 'user') return span;
  }
  return null;
}

/** Where in its source a node first names a path or a command, or -1. */
function mentionIn(node: Nodes, source: string): number {
  if (node.type === 'code') return node.value.split(/[\r\n]/).some((line) => PATH_OR_COMMAND.test(line)) ? 0 : -1;
  if (node.type === 'inlineCode') return PATH_OR_COMMAND.test(node.value) ? 0 : -1;
  if (node.type !== 'text') return -1;
  const found = [...PATHS, ...COMMANDS].map((pattern) => source.search(pattern)).filter((at) => at >= 0);
  return found.length > 0 ? Math.min(...found) : -1;
}

function removalOf(paragraph: Paragraph, parent: Parents | undefined, text: Text): Span | null {
  const [first, last] = text.linesOf(spanOf(paragraph));
  if (parent?.type !== 'root' && parent?.children.length !== 1) return null;
  const isBlank = (line: number) => text.content.slice(...text.spanOf([line, line])).trim() === '';
  const takesGap = (first === 1 || isBlank(first - 1)) && isBlank(last + 1);
  return text.spanOf([first, takesGap ? last + 1 : last]);
}
