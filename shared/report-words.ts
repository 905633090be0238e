import { formatAge, formatBytes } from './format.ts';
import { t } from './messages/index.ts';
import type { Grounds, Lines, SuggestedEdit, Unchecked } from './model/reports.ts';
import { visibleName } from './names.ts';

/** A finding's reasoning, in sentences. */
export function describeGrounds(grounds: Grounds): string {
  switch (grounds.code) {
    case 'secret':
      return describeSecret(grounds);
    case 'opposite-notes':
      return t('reports.grounds.opposite-notes', { explanation: grounds.explanation.replace(/\s+/g, ' ') });
    case 'dangling-link':
    case 'missing-note':
      return t(`reports.grounds.${grounds.code}`, { target: grounds.target });
    case 'synced-artifact':
      return t('reports.grounds.synced-artifact', { provider: t(`terms.provider.${grounds.provider}`) });
    case 'copies':
      return t('reports.grounds.copies', { count: grounds.count, size: formatBytes(grounds.bytes) });
    case 'repeated-paragraph':
      return t(`reports.grounds.repeated.${grounds.across}`);
    case 'old-file':
      return t('reports.grounds.old-file', { size: formatBytes(grounds.bytes), age: formatAge(grounds.modifiedAt) });
    case 'old-note':
      return t('reports.grounds.old-note', { age: formatAge(grounds.modifiedAt) });
    default:
      return t(`reports.grounds.${grounds.code}`);
  }
}

function describeSecret({ rules, synced, tracked }: Extract<Grounds, { code: 'secret' }>): string {
  const kinds = rules.map((rule) => t(`reports.secretKind.${rule}`, { defaultValue: t('reports.grounds.someSecret') }));
  return [
    t('reports.grounds.secret', { kinds }),
    ...(synced ? [t('reports.grounds.synced', { provider: t(`terms.provider.${synced}`) })] : []),
    ...(tracked === false ? [] : [t(tracked ? 'reports.grounds.tracked' : 'reports.grounds.maybeTracked')]),
  ].join(' ');
}

/** A file's line, defused as a name is, but for its tabs. */
export const visibleLine = (line: string): string => line.split('\t').map(visibleName).join('\t');

export const formatLines = ([first, last]: Lines): string => (first === last ? `${first}` : `${first}–${last}`);

/** What the person should know before they confirm an edit. */
export const editCaution = ({ action }: SuggestedEdit): string =>
  t(action === 'mask-secret' ? 'reports.rotate' : 'reports.originalToTrash');

/** The check that passed something over. */
export function uncheckedFor({ kind, path }: Unchecked): string {
  if (path === null) return t('reports.betweenNotes');
  return kind === null ? t('reports.everyCheck') : t(`reports.kind.${kind}`);
}
