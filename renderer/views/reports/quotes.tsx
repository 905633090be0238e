// biome-ignore-all lint/suspicious/noArrayIndexKey: a line is known by its number
import { t } from '../../../shared/messages/index.ts';
import type { Excerpt, SuggestedEdit } from '../../../shared/model/reports.ts';
import { visibleLine } from '../../../shared/report-words.ts';
import { PathText } from '../../parts/text.tsx';

const SIGNS = { removed: '−', added: '+' };

function Lines({ from, text, change }: { from: number; text: string[]; change?: keyof typeof SIGNS }) {
  return text.map((words, at) => (
    <li key={at} data-change={change}>
      <span className="digits">{from + at}</span>
      <span aria-hidden>{change && SIGNS[change]}</span>
      {change && <span className="spoken">{t(`window.reports.${change}`)}</span>}
      <code>{visibleLine(words)}</code>
    </li>
  ));
}

export function Diff({ edit: { line, removed, added } }: { edit: SuggestedEdit }) {
  return (
    <ol className="report-lines" aria-label={t('window.reports.suggested')}>
      <Lines from={line} text={removed} change="removed" />
      <Lines from={line} text={added} change="added" />
    </ol>
  );
}

export function Quote({ excerpt: { path, line, text }, named }: { excerpt: Excerpt; named: boolean }) {
  return (
    <figure className="report-quote">
      {named && (
        <figcaption>
          <PathText path={path} />
        </figcaption>
      )}
      <ol className="report-lines">
        <Lines from={line} text={text} />
      </ol>
    </figure>
  );
}
