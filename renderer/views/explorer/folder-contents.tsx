import { FolderLock, FolderOpen } from 'lucide-react';
import { type KeyboardEvent, useEffect, useEffectEvent, useRef, useState } from 'react';
import { contentKind } from '../../../shared/content-kind.ts';
import type { FolderPage } from '../../../shared/contract/inventory.ts';
import { t } from '../../../shared/messages/index.ts';
import type { Item, MapNode } from '../../../shared/model/item.ts';
import { call } from '../../engine/bridge.ts';
import { joinPath } from '../../engine/paths.ts';
import type { Rows } from '../../engine/use-paged-query.ts';
import { useQuery } from '../../engine/use-query.ts';
import { EmptyState, Failed } from '../../parts/states.tsx';
import { type TableHandle, VirtualTable } from '../../parts/virtual-table.tsx';
import { openFolder, openItem, selectName, useNavigation } from '../../shell/navigation.ts';
import { itemColumns, type Order } from './columns.tsx';
import { itemMarks } from './item-marks.ts';
import { ItemSummary } from './item-summary.tsx';
import { Treemap } from './treemap.tsx';

interface ContentsProps {
  page: FolderPage;
  rows: Rows<Item>;
  order: Order;
  setOrder(order: Order): void;
  goUp: (() => void) | undefined;
}

/** The map and the list of one folder, with one selection between them. */
export function FolderContents({ page: { folder }, rows, order, setOrder, goUp }: ContentsProps) {
  const { path } = folder;
  const table = useRef<TableHandle>(null);
  const map = useQuery('folder.map', { path });
  const selected = useNavigation((state) => state.selected);
  const [pointed, setPointed] = useState<string | null>(null);
  const selectedItem = useSelectedItem(rows, path, selected);

  async function reveal(name: string | null) {
    if (name === null) return;
    const { index } = await call('folder.position', { path, name, ...order });
    const now = useNavigation.getState();
    if (index !== null && now.folder === path && now.selected === name) table.current?.reveal(index);
  }
  const revealSelection = () => void reveal(useNavigation.getState().selected).catch(console.warn);
  const onNewList = useEffectEvent((_identity: string) => revealSelection());
  useEffect(() => onNewList(rows.identity), [rows.identity]);

  function openFromMap(trail: MapNode[]) {
    const last = trail.at(-1);
    if (!last || !map.current) return;
    const parent = joinPath(path, ...trail.slice(0, -1).map(({ name }) => name));
    if (last.type === 'directory') void openItem(joinPath(parent, last.name));
    else openFolder(parent, last.type === 'rest' ? null : last.name);
  }
  const open = (item: Item | undefined) => item?.browsable && openFolder(item.path);

  function onKeyDown({ key }: KeyboardEvent) {
    if (key === 'Backspace' || key === 'ArrowLeft') goUp?.();
    if (key === 'ArrowRight') open(selectedItem);
    if (key === 'Escape') selectName(null);
  }

  return (
    <>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: it hears the keys that the grid inside leaves over */}
      <div className="explorer" data-empty={rows.total === 0 || undefined} onKeyDown={onKeyDown}>
        {rows.total === 0 ? (
          <NoEntries folder={folder} />
        ) : map.failure && map.current ? (
          <Failed failure={map.failure} retry={map.retry} />
        ) : (
          <Treemap
            folder={map.data}
            selected={selected}
            highlighted={pointed}
            onPoint={setPointed}
            onOpen={openFromMap}
            onSelect={(name) => {
              selectName(name);
              revealSelection();
              table.current?.focus();
            }}
          />
        )}
        <VirtualTable
          ref={table}
          label={t('window.explorer.list')}
          columns={itemColumns(folder, order, setOrder)}
          rows={rows}
          keyOf={(item) => item.name}
          selected={selected}
          highlighted={pointed}
          onSelect={(item) => selectName(item.name)}
          onPoint={(item) => setPointed(item?.name ?? null)}
          onOpen={open}
        />
      </div>
      <ItemSummary
        item={selectedItem ?? folder}
        hint={
          selectedItem
            ? t(
                selectedItem.browsable
                  ? 'window.explorer.openHint'
                  : `window.explorer.kind.${contentKind(selectedItem)}`,
              )
            : t('window.explorer.items', { count: rows.total })
        }
      />
    </>
  );
}

/** The selected row, remembered once it has scrolled out of the rows at hand. */
function useSelectedItem({ items, total }: Rows<Item>, path: string, name: string | null): Item | undefined {
  const [kept, keep] = useState<Item>();
  const found = items.find((item) => item.name === name);
  if (found && found !== kept) keep(found);
  return found ?? (name !== null && items.length < total && kept?.path === joinPath(path, name) ? kept : undefined);
}

/** Only a folder that was read in full is called empty. */
function NoEntries({ folder }: { folder: Item }) {
  const [mark] = folder.lowerBound || folder.skipped ? itemMarks(folder) : [];
  if (mark) return <EmptyState icon={FolderLock} tone={mark.tone} title={mark.label} text={mark.detail} />;
  return <EmptyState icon={FolderOpen} title={t('window.explorer.empty')} />;
}
