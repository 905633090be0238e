import { t } from '../../../shared/messages/index.ts';
import { usePagedQuery } from '../../engine/use-paged-query.ts';
import { Answer } from '../../parts/states.tsx';
import { PathText } from '../../parts/text.tsx';
import { VirtualTable } from '../../parts/virtual-table.tsx';
import { showInFolder } from '../../shell/navigation.ts';

export function NotComparedList() {
  const query = usePagedQuery('duplicates.notCompared', {}, ({ files }) => files);
  return (
    <Answer to={query}>
      {() => (
        <VirtualTable
          label={t('window.duplicates.section.not-compared')}
          columns={[
            { title: t('window.duplicates.path'), cell: ({ path }) => <PathText path={path} /> },
            {
              title: t('window.duplicates.reason'),
              width: 180,
              cell: (file) => t(`duplicates.notCompared.${file.reason}`),
            },
          ]}
          rows={query.rows}
          keyOf={({ path }) => path}
          onOpen={({ path }) => showInFolder(path)}
        />
      )}
    </Answer>
  );
}
