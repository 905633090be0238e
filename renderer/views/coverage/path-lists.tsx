import { t } from '../../../shared/messages/index.ts';
import { type Rows, usePagedQuery } from '../../engine/use-paged-query.ts';
import { Answer } from '../../parts/states.tsx';
import { PathText } from '../../parts/text.tsx';
import { Card } from '../../parts/view.tsx';
import { VirtualTable } from '../../parts/virtual-table.tsx';
import { openItem } from '../../shell/navigation.ts';

export function ErrorList({ path }: { path: string | undefined }) {
  const query = usePagedQuery('coverage.get', { path }, ({ errors }) => errors, { totalOf: (all) => all.errorCount });
  const title = t('window.coverage.allErrors');
  return (
    <Card title={title}>
      <Answer to={query}>
        {() => (
          <PathTable
            label={title}
            rows={query.rows}
            why={({ kind, code }) => `${t(`terms.errorKind.${kind}`)} (${code})`}
          />
        )}
      </Answer>
    </Card>
  );
}

export function SkippedList({ path }: { path: string | undefined }) {
  const query = usePagedQuery('coverage.get', { path }, ({ skipped }) => skipped, {
    totalOf: (all) => all.skippedCount,
  });
  const title = t('window.coverage.skipped');
  return (
    <Card title={title} text={t('window.coverage.skippedText')}>
      <Answer to={query}>
        {() => <PathTable label={title} rows={query.rows} why={({ reason }) => t(`terms.skipReason.${reason}`)} />}
      </Answer>
    </Card>
  );
}

function PathTable<Row extends { path: string }>(props: { label: string; rows: Rows<Row>; why(row: Row): string }) {
  return (
    <VirtualTable
      label={props.label}
      rows={props.rows}
      keyOf={({ path }) => path}
      onOpen={({ path }) => openItem(path)}
      columns={[
        { title: t('window.coverage.path'), cell: ({ path }) => <PathText path={path} /> },
        { title: t('window.coverage.why'), width: 250, cell: props.why },
      ]}
    />
  );
}
