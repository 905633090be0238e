import '../../parts/menu.css';
import { ContextMenu } from 'radix-ui';
import { type ComponentProps, useEffect } from 'react';
import type { Item } from '../../../shared/model/item.ts';
import { useQuery } from '../../engine/use-query.ts';
import { VirtualTable } from '../../parts/virtual-table.tsx';
import { useActions } from './actions.ts';
import { useExplorer } from './explorer-store.ts';
import type { Selection } from './use-selection.ts';

type TableProps = Omit<ComponentProps<typeof VirtualTable<Item>>, 'keyOf'>;

/** Files and folders, of which several can be selected, with their actions under the right button. */
export function ItemTable({ selection, ...table }: TableProps & { selection: Selection }) {
  const protectedPaths = useQuery('findings.protected', {}).data?.paths;
  useEffect(() => protectedPaths && useExplorer.setState({ protectedPaths }), [protectedPaths]);
  return (
    // A modal menu injects a style sheet, which the content security policy forbids.
    <ContextMenu.Root modal={false}>
      <ContextMenu.Trigger asChild onKeyDown={({ key }) => key === 'Escape' && selection.select(null)}>
        <div className="item-table">
          <VirtualTable<Item>
            {...table}
            keyOf={(item) => item.path}
            selected={selection.cursor}
            picked={selection.picked}
            onSelect={selection.select}
            onPick={selection.pick}
          />
        </div>
      </ContextMenu.Trigger>
      <ContextMenu.Portal>
        {/* React would take its keys up to the list, which has other uses for them. */}
        <ContextMenu.Content className="menu" onKeyDown={(event) => event.stopPropagation()}>
          <Actions />
        </ContextMenu.Content>
      </ContextMenu.Portal>
    </ContextMenu.Root>
  );
}

function Actions() {
  return useActions().map(({ id, label, icon: Icon, run }) => (
    <ContextMenu.Item key={id} className="row" onSelect={run}>
      <Icon />
      {label}
    </ContextMenu.Item>
  ));
}
