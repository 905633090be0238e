import { FolderSearch, Pin } from 'lucide-react';
import { useEffect } from 'react';
import { formatBytes } from '../../../shared/format.ts';
import { t } from '../../../shared/messages/index.ts';
import type { Copy, DuplicateGroup, Section } from '../../../shared/model/duplicates.ts';
import { splitPath } from '../../engine/paths.ts';
import { usePagedQuery } from '../../engine/use-paged-query.ts';
import { Button, IconButton } from '../../parts/button.tsx';
import type { Column } from '../../parts/table-head.tsx';
import { Age, NameText, PathText } from '../../parts/text.tsx';
import { Badge } from '../../parts/tone.tsx';
import { VirtualTable } from '../../parts/virtual-table.tsx';
import { ReviewToggle } from '../../review/review-toggle.tsx';
import { showInFolder } from '../../shell/navigation.ts';
import { addGroupToTray, keepCopy, setIntended, trayItems } from './extra-copies.ts';

interface GroupDetailsProps {
  id: string;
  section: Section;
  /** The group has gone, or belongs to another list now. */
  onLeft(): void;
}

export function GroupDetails({ id, section, onLeft }: GroupDetailsProps) {
  const { data, rows } = usePagedQuery('duplicates.copies', { id }, ({ copies }) => copies);
  const group = data?.group;
  const hasLeft = data !== undefined && group?.section !== section;
  useEffect(() => void (hasLeft && onLeft()), [hasLeft, onLeft]);
  if (!group) return <section className="duplicates-details" />;
  const { name } = splitPath(group.keeper);
  const label = t('window.duplicates.copiesOf', { name });
  return (
    <section className="duplicates-details" aria-label={label}>
      <header>
        <h2 className="row">
          <NameText name={name} />
        </h2>
        <p className="soft">
          {t('window.duplicates.keeping', { reason: t(`duplicates.keepReason.${group.keepReason}`) })}
        </p>
        <div className="row">
          {(section === 'extra' || section === 'intended') && (
            <Button onClick={() => setIntended(group, section === 'extra')}>
              {t(section === 'extra' ? 'window.duplicates.intend' : 'window.duplicates.suggestAgain')}
            </Button>
          )}
          {group.suggestedCount > 0 && (
            <Button look="primary" onClick={() => addGroupToTray(group)}>
              {t('window.duplicates.addExtras', { count: group.suggestedCount })}
            </Button>
          )}
        </div>
      </header>
      <VirtualTable
        label={label}
        columns={columns(group)}
        rows={rows}
        keyOf={({ path }) => path}
        onOpen={({ path }) => showInFolder(path)}
      />
    </section>
  );
}

function CopyActions({ group, copy }: { group: DuplicateGroup; copy: Copy }) {
  const { path, role, inDuplicateFolder } = copy;
  return (
    <>
      {role !== 'keeper' && !inDuplicateFolder && (
        <IconButton icon={Pin} label={t('window.duplicates.keepThis')} onClick={() => keepCopy(group, copy)} />
      )}
      <IconButton
        icon={FolderSearch}
        label={t('window.duplicates.showInExplorer')}
        onClick={() => showInFolder(path)}
      />
    </>
  );
}

const columns = (group: DuplicateGroup): Column<Copy>[] => [
  {
    title: t('window.duplicates.state'),
    width: 96,
    cell: ({ role, path }) =>
      role === 'extra' ? (
        <>
          <ReviewToggle items={trayItems({ ...group, suggested: [path] })} name={path} />
          <span className="soft">{t('duplicates.role.extra')}</span>
        </>
      ) : (
        <Badge tone={role === 'keeper' ? 'good' : 'neutral'}>{t(`duplicates.role.${role}`)}</Badge>
      ),
  },
  { title: t('window.duplicates.path'), cell: ({ path }) => <PathText path={path} /> },
  {
    title: t('window.duplicates.onDisk'),
    width: 84,
    align: 'end',
    needs: 700,
    cell: ({ bytes }) => formatBytes(bytes),
  },
  {
    title: t('window.duplicates.modified'),
    width: 112,
    align: 'end',
    cell: ({ modifiedAt }) => modifiedAt && <Age time={modifiedAt} />,
  },
  {
    title: t('window.duplicates.actions'),
    width: 76,
    align: 'end',
    cell: (copy) => <CopyActions group={group} copy={copy} />,
  },
];
