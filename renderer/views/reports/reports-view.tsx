import './reports.css';
import { FileText, NotebookText, Play } from 'lucide-react';
import { useState } from 'react';
import type { Input } from '../../../shared/contract/index.ts';
import { formatTime } from '../../../shared/format.ts';
import { t } from '../../../shared/messages/index.ts';
import { isSettled, type Run } from '../../../shared/model/reports.ts';
import { act } from '../../engine/act.ts';
import { useQuery } from '../../engine/use-query.ts';
import { Button } from '../../parts/button.tsx';
import { Answer, EmptyState } from '../../parts/states.tsx';
import { ViewHeader } from '../../parts/view.tsx';
import { NothingScanned } from '../../roots/nothing-scanned.tsx';
import { useRootSelect } from '../../roots/root-select.tsx';
import { useRoots } from '../../roots/roots-store.ts';
import { NotesDialog } from './notes-dialog.tsx';
import { ReportPage } from './report-page.tsx';

export function ReportsView() {
  const hasRoots = useRoots(({ roots }) => roots.length > 0);
  const [root, rootSelect] = useRootSelect();
  const list = useQuery('reports.list', { limit: 0 }, ['catalog', 'jobs']);
  const [chosen, setChosen] = useState<string>();
  const [showsNotes, setShowsNotes] = useState(false);
  const runs = list.data?.runs ?? [];
  const run = runs.find(({ id }) => id === chosen) ?? runs[0];
  const roots = root ? [root.path] : [];

  async function start(request: Input<'reports.start'> = {}): Promise<void> {
    setShowsNotes(false);
    setChosen(undefined);
    await act('reports.start', { roots, ...request });
  }

  const runButton = (
    <Button look="primary" icon={Play} disabled={!hasRoots || !runs.every(isSettled)} onClick={() => start()}>
      {t('window.reports.run')}
    </Button>
  );
  return (
    <>
      <ViewHeader title={t('window.reports.title')}>
        {run && (
          <select
            className="report-history"
            aria-label={t('window.reports.history')}
            value={run.id}
            onChange={(event) => setChosen(event.target.value)}
          >
            {runs.map((option) => (
              <option key={option.id} value={option.id}>
                {entryFor(option)}
              </option>
            ))}
          </select>
        )}
        {rootSelect}
        <Button icon={NotebookText} disabled={!hasRoots} onClick={() => setShowsNotes(true)}>
          {t('window.reports.notes.open')}
        </Button>
        {run && runButton}
      </ViewHeader>
      <Answer to={list}>
        {() => {
          if (run) return <ReportPage key={run.id} run={run} />;
          if (!hasRoots) return <NothingScanned />;
          return (
            <EmptyState icon={FileText} title={t('window.reports.none')} text={t('window.reports.noneText')}>
              {runButton}
            </EmptyState>
          );
        }}
      </Answer>
      {showsNotes && (
        <NotesDialog
          roots={roots}
          onSend={(sendOnly) => start({ contradictions: true, sendOnly })}
          onCancel={() => setShowsNotes(false)}
        />
      )}
    </>
  );
}

function entryFor({ createdAt, state, counts }: Run): string {
  const summary = counts ? t('reports.findings', { count: counts.findings }) : t(`reports.state.${state}`);
  return t('window.reports.entry', { time: formatTime(createdAt), summary });
}
