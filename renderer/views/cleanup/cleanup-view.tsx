import './cleanup.css';
import { Trash2, Undo2 } from 'lucide-react';
import { useEffect } from 'react';
import { formatBytes } from '../../../shared/format.ts';
import { t } from '../../../shared/messages/index.ts';
import type { PlanItem, Totals } from '../../../shared/model/cleanup.ts';
import { describeProblem, formatSaving } from '../../../shared/problems.ts';
import { act } from '../../engine/act.ts';
import { usePagedQuery } from '../../engine/use-paged-query.ts';
import { useQuery } from '../../engine/use-query.ts';
import { Button, IconButton } from '../../parts/button.tsx';
import { Answer, EmptyState } from '../../parts/states.tsx';
import type { Column } from '../../parts/table-head.tsx';
import { Age, PathText } from '../../parts/text.tsx';
import { Badge, Banner } from '../../parts/tone.tsx';
import { ViewHeader } from '../../parts/view.tsx';
import { VirtualTable } from '../../parts/virtual-table.tsx';
import { offerPurge, undo } from '../../review/flow.ts';
import { settle } from '../../review/jobs.ts';
import { Notes, noteOn, OUTCOME_TONES } from '../../review/notes.tsx';

export function CleanupView() {
  const totals = useQuery('cleanup.totals', {});
  useEffect(settle, []);
  return (
    <>
      <ViewHeader title={t('window.cleanup.title')} />
      <Attention />
      <Answer to={totals}>
        {(data) => (data.waitingCount > 0 ? <Waiting {...data} /> : <NothingWaits {...data} />)}
      </Answer>
    </>
  );
}

/** What still waits in the trash is in sight from every view. */
export function CleanupBadge() {
  const { data } = useQuery('cleanup.totals', {});
  if (data?.outcomes['needs-attention']) {
    return (
      <Badge tone="danger" title={t('window.cleanup.waiting.attention')}>
        {data.outcomes['needs-attention']}
      </Badge>
    );
  }
  if (!data?.waitingCount) return null;
  const size = formatBytes(data.waitingBytes);
  return (
    <Badge tone="accent" title={t('window.cleanup.waiting.badge', { size })}>
      {size}
    </Badge>
  );
}

function NothingWaits({ freedBytes }: Totals) {
  const freed = freedBytes > 0 ? ` ${t('window.cleanup.waiting.freedText', { size: formatBytes(freedBytes) })}` : '';
  return (
    <EmptyState
      icon={Trash2}
      title={t('window.cleanup.waiting.none')}
      text={t('window.cleanup.waiting.noneText') + freed}
    />
  );
}

function Attention() {
  const { data } = useQuery('cleanup.items', { only: 'attention' });
  if (!data?.total) return null;
  const dismiss = <Button onClick={() => act('cleanup.dismiss', {})}>{t('window.cleanup.waiting.dismiss')}</Button>;
  return (
    <div className="trash-attention">
      <Banner tone="danger" actions={dismiss}>
        {t('window.cleanup.waiting.attention')}
      </Banner>
      <Notes notes={data.items.map(noteOn)} total={data.total} />
    </div>
  );
}

function Waiting({ waitingBytes, waitingCount }: Totals) {
  const query = usePagedQuery('cleanup.items', { only: 'waiting' }, ({ items }) => items);
  return (
    <div className="trash">
      <header className="row">
        <span className="figure digits">{formatBytes(waitingBytes)}</span>
        <p className="grow soft">{t('window.cleanup.waiting.summary', { count: waitingCount })}</p>
        <Button look="primary" onClick={() => offerPurge({})}>
          {t('window.cleanup.free')}
        </Button>
      </header>
      <Answer to={query}>
        {() => (
          <VirtualTable
            label={t('window.cleanup.waiting.list')}
            columns={columns()}
            rows={query.rows}
            keyOf={({ planId, number }) => `${planId} ${number}`}
          />
        )}
      </Answer>
    </div>
  );
}

function Remark({ outcome, problem }: PlanItem) {
  if (!problem) return outcome === 'edited' ? <Badge>{t('window.cleanup.waiting.original')}</Badge> : null;
  const why = describeProblem(problem).join(' ');
  const label = outcome === 'partly-purged' ? t('cleanup.outcome.partly-purged') : why;
  return (
    <span className="trash-remark clip" data-tone={OUTCOME_TONES[outcome]} title={why}>
      {label}
    </span>
  );
}

function Actions({ planId, number, path }: PlanItem) {
  const selection = { planId, numbers: [number] };
  return (
    <>
      <Button
        look="quiet"
        icon={Undo2}
        aria-label={t('window.cleanup.undoItem', { path })}
        onClick={() => undo(selection)}
      >
        {t('window.cleanup.undo')}
      </Button>
      <IconButton icon={Trash2} label={t('window.cleanup.purgeItem', { path })} onClick={() => offerPurge(selection)} />
    </>
  );
}

const columns = (): Column<PlanItem>[] => [
  {
    title: t('window.cleanup.column.item'),
    cell: (item) => (
      <>
        <PathText path={item.path} />
        <Remark {...item} />
      </>
    ),
  },
  {
    title: t('window.cleanup.column.when'),
    width: 130,
    align: 'end',
    cell: ({ approvedAt }) => approvedAt && <Age time={approvedAt} />,
  },
  {
    title: t('window.cleanup.column.frees'),
    width: 120,
    align: 'end',
    cell: (item) => <span className="digits">{formatSaving(item.reclaimableBytes, item.upTo)}</span>,
  },
  { title: t('window.cleanup.column.actions'), width: 140, align: 'end', cell: (item) => <Actions {...item} /> },
];
