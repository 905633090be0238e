import manifest from '../../package.json' with { type: 'json' };
import type { EditAction, FindingDetail, SuggestedEdit } from '../../shared/model/reports.ts';
import type { Inquiry } from './inquiry.ts';
import type { Splice } from './patch.ts';
import { detailThatQuoted, type StoredDetail } from './results.ts';
import { shortHash } from './short-hash.ts';
import type { Suspect } from './suspect.ts';
import type { Quotable } from './text/quote.ts';
import { REDACTED } from './text/secrets.ts';
import type { Span } from './text/text.ts';

type Words = Pick<FindingDetail, 'excerpts' | 'edit'> & { splices: Splice[] };

/** A finding's excerpts and edit, from an earlier report if the files are as they were. */
export function detailOf(inquiry: Inquiry, suspect: Suspect): StoredDetail {
  const { grounds, quotes = [], removals = [] } = suspect;
  const [own] = quotes;
  // A later release may mask more.
  const key = shortHash(manifest.version, quotes, suspect.edit?.action);
  const earlier = own && detailThatQuoted(inquiry.store, key);
  const words = earlier ? { ...earlier.detail, splices: earlier.patch?.splices ?? [] } : read(inquiry, suspect);
  const { excerpts, edit, splices } = words ?? { excerpts: [], edit: null, splices: [] };
  const premises = suspect.edit?.premises ?? [];
  return {
    detail: { grounds, excerpts, edit, removals, planId: null },
    patch: own && edit ? { path: own.path, version: own.version, splices, premises } : null,
    quoted: own && words ? key : null,
  };
}

function read(inquiry: Inquiry, { quotes = [], edit }: Suspect): Words | null {
  const words: Words = { excerpts: [], edit: null, splices: [] };
  for (const quote of quotes) {
    const file = inquiry.open(quote);
    if (!file) return null;
    if (edit && words.excerpts.length === 0) Object.assign(words, suggest(file, quote.span, edit.action));
    words.excerpts.push(file.excerpt(quote.span));
  }
  return words;
}

function suggest(file: Quotable, span: Span, action: EditAction): { edit: SuggestedEdit; splices: Splice[] } {
  const { line, text: removed } = file.excerpt(span);
  if (action !== 'mask-secret')
    return { edit: { action, line, removed, added: [] }, splices: file.text.splices([span], '') };
  const secrets = file.secretsIn(span);
  const added = file.excerpt(span, secrets).text;
  return { edit: { action, line, removed, added }, splices: file.text.splices(secrets, REDACTED) };
}
