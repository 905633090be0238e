import { t } from '../../shared/messages/index.ts';
import type { Outcome, PlanItem, Problem } from '../../shared/model/cleanup.ts';
import { describeProblem } from '../../shared/problems.ts';
import { PathText } from '../parts/text.tsx';
import { Badge, TONE_ICONS, type Tone } from '../parts/tone.tsx';

const MOST_NOTES = 50;

export const OUTCOME_TONES: Record<Outcome, Tone> = {
  planned: 'neutral',
  approved: 'neutral',
  moved: 'accent',
  edited: 'accent',
  skipped: 'warning',
  failed: 'danger',
  cancelled: 'neutral',
  restored: 'neutral',
  'restored-elsewhere': 'neutral',
  emptied: 'neutral',
  purged: 'good',
  'partly-purged': 'warning',
  'needs-attention': 'danger',
  dismissed: 'neutral',
};

export interface Note {
  key: string;
  path: string;
  label: string;
  tone: Tone;
  problem: Problem | null;
}

export const noteOn = ({ planId, number, path, outcome, problem }: PlanItem): Note => ({
  key: `${planId} ${number}`,
  path,
  problem,
  label: t(`cleanup.outcome.${outcome}`),
  tone: OUTCOME_TONES[outcome],
});

/** Items that did not go as asked, each with why. */
export function Notes({ notes, total = notes.length }: { notes: Note[]; total?: number }) {
  if (notes.length === 0) return null;
  const shown = notes.slice(0, MOST_NOTES);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard has to reach it to scroll it
    <section className="review-list notes" tabIndex={0} aria-label={t('window.cleanup.troubles')}>
      <ul>
        {shown.map(({ key, path, label, tone, problem }) => {
          const Icon = TONE_ICONS[tone];
          return (
            <li key={key} className="review-entry">
              <div className="row" data-tone={tone}>
                <Icon />
                <PathText path={path} />
                <Badge tone={tone}>{label}</Badge>
              </div>
              {problem && <p>{describeProblem(problem).join(' ')}</p>}
            </li>
          );
        })}
        {total > shown.length && (
          <li className="review-entry soft">{t('window.cleanup.andMore', { count: total - shown.length })}</li>
        )}
      </ul>
    </section>
  );
}
