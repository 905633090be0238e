import { File, Folder } from 'lucide-react';
import { useState } from 'react';
import { freedText } from '../../../shared/duplicate-words.ts';
import { formatBytes, formatCount } from '../../../shared/format.ts';
import { t } from '../../../shared/messages/index.ts';
import type { DuplicateGroup, Section } from '../../../shared/model/duplicates.ts';
import { splitPath } from '../../engine/paths.ts';
import { usePagedQuery } from '../../engine/use-paged-query.ts';
import { Button } from '../../parts/button.tsx';
import { Answer } from '../../parts/states.tsx';
import type { Column } from '../../parts/table-head.tsx';
import { NameText } from '../../parts/text.tsx';
import { VirtualTable } from '../../parts/virtual-table.tsx';
import { ReviewToggle } from '../../review/review-toggle.tsx';
import { addAllToTray, addGroupToTray, trayItems } from './extra-copies.ts';
import { GroupDetails } from './group-details.tsx';

export function GroupList({ section }: { section: Section }) {
  const query = usePagedQuery('duplicates.groups', { section }, ({ groups }) => groups);
  const [chosen, setChosen] = useState<string>();
  const { items } = query.rows;
  const selected = chosen ?? items[0]?.id;
  return (
    <Answer to={query}>
      {() => (
        <div className="duplicates">
          <div className="duplicates-note row">
            <p className="grow soft">{t(`window.duplicates.sectionText.${section}`)}</p>
            {section === 'extra' && <Button onClick={addAllToTray}>{t('window.duplicates.addAll')}</Button>}
          </div>
          <VirtualTable
            label={t('window.duplicates.groups')}
            columns={columns(section)}
            rows={query.rows}
            keyOf={({ id }) => id}
            selected={selected}
            onSelect={({ id }) => setChosen(id)}
            onOpen={addGroupToTray}
          />
          {selected && (
            <GroupDetails key={selected} id={selected} section={section} onLeft={() => setChosen(undefined)} />
          )}
        </div>
      )}
    </Answer>
  );
}

function GroupName({ group, canPick }: { group: DuplicateGroup; canPick: boolean }) {
  const { name } = splitPath(group.keeper);
  const isFolder = group.type === 'directory';
  // A group with more copies than are at hand is added from its details, which say how many.
  const items = group.suggested.length === group.suggestedCount ? trayItems(group) : [];
  return (
    <>
      {canPick && <ReviewToggle items={items} name={name} tabIndex={-1} />}
      {isFolder ? <Folder className="duplicates-folder" /> : <File className="soft" />}
      <NameText name={name} />
      {isFolder && <span className="soft">{t('duplicates.files', { count: group.files })}</span>}
    </>
  );
}

function columns(section: Section): Column<DuplicateGroup>[] {
  const canPick = section === 'extra' || section === 'in-folder';
  const frees: Column<DuplicateGroup> = {
    title: t('window.duplicates.frees'),
    width: 116,
    align: 'end',
    cell: (group) => <strong>{freedText(group)}</strong>,
  };
  return [
    { title: t('window.duplicates.name'), cell: (group) => <GroupName group={group} canPick={canPick} /> },
    { title: t('window.duplicates.copies'), width: 72, align: 'end', cell: ({ count }) => formatCount(count) },
    { title: t('window.duplicates.each'), width: 88, align: 'end', cell: (group) => formatBytes(group.logicalBytes) },
    ...(canPick ? [frees] : []),
  ];
}
