import './cleanup.css';
import { Undo2 } from 'lucide-react';
import { useState } from 'react';
import { formatTime } from '../../../shared/format.ts';
import { describeFailure, t } from '../../../shared/messages/index.ts';
import type { AuditRecord, Outcome, Plan } from '../../../shared/model/cleanup.ts';
import { describeProblem } from '../../../shared/problems.ts';
import { usePagedQuery } from '../../engine/use-paged-query.ts';
import { Button } from '../../parts/button.tsx';
import { Dialog } from '../../parts/dialog.tsx';
import { Answer } from '../../parts/states.tsx';
import type { Column } from '../../parts/table-head.tsx';
import { Age, PathText } from '../../parts/text.tsx';
import { Badge } from '../../parts/tone.tsx';
import { VirtualTable } from '../../parts/virtual-table.tsx';
import { undo } from '../../review/flow.ts';
import { OUTCOME_TONES } from '../../review/notes.tsx';

/** Each approved cleanup, with Undo, and the way into the audit. */
export function CleanupHistory() {
  const { rows } = usePagedQuery('cleanup.history', {}, ({ plans }) => plans);
  const [audit, setAudit] = useState<{ planId?: string } | null>(null);
  if (rows.total === 0) return null;
  const open = ({ planId }: Plan) => setAudit({ planId });
  return (
    <section className="cleanup-history" aria-label={t('window.cleanup.history.title')}>
      <header className="row">
        <h2 className="grow">{t('window.cleanup.history.title')}</h2>
        <Button look="quiet" onClick={() => setAudit({})}>
          {t('window.cleanup.history.showAudit')}
        </Button>
      </header>
      <VirtualTable
        label={t('window.cleanup.history.title')}
        columns={planColumns(open)}
        rows={rows}
        keyOf={({ planId }) => planId}
        onOpen={open}
      />
      {audit && <AuditDialog {...audit} onClose={() => setAudit(null)} />}
    </section>
  );
}

function Outcomes({ outcomes, count }: Plan) {
  return (Object.entries(outcomes) as [Outcome, number][]).map(([outcome, some]) => {
    const name = t(`cleanup.outcome.${outcome}`);
    return (
      <Badge key={outcome} tone={OUTCOME_TONES[outcome]}>
        {some === count ? name : t('window.cleanup.history.outcome', { outcome: name, count: some })}
      </Badge>
    );
  });
}

const planColumns = (open: (plan: Plan) => void): Column<Plan>[] => [
  {
    title: t('window.cleanup.column.item'),
    cell: ({ firstPath, count }) => (
      <>
        {firstPath && <PathText path={firstPath} />}
        {count > 1 && <span className="soft digits">{t('window.cleanup.history.more', { count: count - 1 })}</span>}
      </>
    ),
  },
  { title: t('window.cleanup.column.state'), width: 230, cell: (plan) => <Outcomes {...plan} /> },
  {
    title: t('window.cleanup.column.when'),
    width: 120,
    align: 'end',
    cell: ({ approvedAt }) => approvedAt && <Age time={approvedAt} />,
  },
  {
    title: t('window.cleanup.column.actions'),
    width: 170,
    align: 'end',
    cell: (plan) => (
      <>
        {plan.waitingCount > 0 && (
          <Button look="quiet" icon={Undo2} onClick={() => undo({ planId: plan.planId })}>
            {t('window.cleanup.undo')}
          </Button>
        )}
        <Button look="quiet" onClick={() => open(plan)}>
          {t('window.cleanup.history.details')}
        </Button>
      </>
    ),
  },
];

function AuditDialog({ planId, onClose }: { planId?: string; onClose(): void }) {
  const query = usePagedQuery('cleanup.audit', { planId }, ({ records }) => records);
  const title = t('window.cleanup.history.audit');
  return (
    <Dialog title={title} action={null} cancelLabel={t('window.cleanup.close')} onCancel={onClose}>
      <div className="cleanup-audit wide">
        <Answer to={query}>
          {() => (
            <VirtualTable
              label={title}
              columns={recordColumns()}
              rows={query.rows}
              keyOf={({ sequence }) => String(sequence)}
            />
          )}
        </Answer>
      </div>
    </Dialog>
  );
}

function Result({ outcome, problem, failure }: AuditRecord) {
  const why = failure
    ? describeFailure({ code: failure, values: {}, status: 'refused' })
    : problem && describeProblem(problem).join(' ');
  return (
    <>
      {outcome && <Badge tone={OUTCOME_TONES[outcome]}>{t(`cleanup.outcome.${outcome}`)}</Badge>}
      {why && (
        <span className="clip soft" title={why}>
          {why}
        </span>
      )}
    </>
  );
}

const recordColumns = (): Column<AuditRecord>[] => [
  {
    title: t('window.cleanup.column.when'),
    width: 160,
    cell: ({ at }) => <span className="soft digits">{formatTime(at)}</span>,
  },
  {
    title: t('window.cleanup.column.record'),
    width: 135,
    cell: ({ action, type }) =>
      t('window.cleanup.history.record', { action: t(`cleanup.action.${action}`), type: t(`cleanup.record.${type}`) }),
  },
  { title: t('window.cleanup.column.item'), cell: ({ path }) => path && <PathText path={path} /> },
  { title: t('window.cleanup.column.note'), cell: (record) => <Result {...record} /> },
];
