import { FolderSearch } from 'lucide-react';
import { t } from '../../../shared/messages/index.ts';
import type { FindingDetail, Removal, ReportFinding } from '../../../shared/model/reports.ts';
import { describeGrounds } from '../../../shared/report-words.ts';
import { splitPath } from '../../engine/paths.ts';
import { IconButton } from '../../parts/button.tsx';
import { PathText } from '../../parts/text.tsx';
import { ReviewToggle } from '../../review/review-toggle.tsx';
import { showInFolder } from '../../shell/navigation.ts';
import { EditButton, Edited } from './edit.tsx';
import { Diff, Quote } from './quotes.tsx';

interface FindingPaneProps {
  /** The report's. */
  id: string;
  finding: ReportFinding;
  detail: FindingDetail;
}

export function FindingPane({ id, finding, detail }: FindingPaneProps) {
  const { kind, path, related } = finding;
  const { grounds, excerpts, edit, removals, planId } = detail;
  return (
    <section className="report-finding" aria-label={t('window.reports.finding')}>
      <header className="row">
        <div className="grow">
          <h2>{t(`reports.kind.${kind}`)}</h2>
          <PathText path={path} />
        </div>
        <ShowButton path={path} />
        {removals.length > 0 && <Removals removals={removals} />}
        {edit && !planId && <EditButton id={id} finding={finding.id} action={edit.action} />}
      </header>
      {edit && planId && <Edited planId={planId} edit={edit} />}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard has to reach it to scroll it */}
      <div className="report-body" tabIndex={0}>
        <p>{describeGrounds(grounds)}</p>
        {edit ? (
          <Diff edit={edit} />
        ) : (
          excerpts.map((excerpt) => <Quote key={excerpt.path} excerpt={excerpt} named={excerpts.length > 1} />)
        )}
        {related.length > 0 && excerpts.length < 2 && (
          <div>
            <h3>{t('window.reports.related')}</h3>
            <ul>
              {related.map((file) => (
                <li key={file.path} className="row">
                  <PathText path={file.path} />
                  <ShowButton path={file.path} />
                </li>
              ))}
            </ul>
          </div>
        )}
      </div>
    </section>
  );
}

const ShowButton = ({ path }: { path: string }) => (
  <IconButton icon={FolderSearch} label={t('window.reports.showInExplorer')} onClick={() => showInFolder(path)} />
);

function Removals({ removals }: { removals: Removal[] }) {
  const [first] = removals;
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the toggle is a tick box
    <label className="report-removal row">
      <ReviewToggle items={removals} name={splitPath(first?.path ?? '').name} />
      {first?.keeper ? t('window.reports.addCopies', { count: removals.length }) : t('window.reports.addToReview')}
    </label>
  );
}
