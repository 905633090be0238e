import { contentKind, kindColor } from '../../../shared/content-kind.ts';
import type { SortKey } from '../../../shared/contract/inventory.ts';
import { formatCount, formatSize } from '../../../shared/format.ts';
import { t } from '../../../shared/messages/index.ts';
import type { Item } from '../../../shared/model/item.ts';
import { SizeBar } from '../../parts/size-bar.tsx';
import type { Column } from '../../parts/table-head.tsx';
import { ageOf, Delta, NameText } from '../../parts/text.tsx';
import { Badge } from '../../parts/tone.tsx';
import { ItemIcon } from './item-icon.tsx';
import { itemMarks } from './item-marks.ts';

export interface Order {
  sort: SortKey;
  reverse: boolean;
}

export function itemColumns(folder: Item, order: Order, setOrder: (order: Order) => void): Column<Item>[] {
  const sortable = (key: SortKey): Pick<Column<Item>, 'title' | 'sort'> => ({
    title: t(`window.explorer.column.${key}`),
    sort: {
      direction: key !== order.sort ? undefined : (key === 'name') === order.reverse ? 'descending' : 'ascending',
      toggle: () => setOrder({ sort: key, reverse: key === order.sort && !order.reverse }),
    },
  });
  return [
    { ...sortable('name'), cell: (item) => <NameCell item={item} /> },
    {
      title: t('window.explorer.column.share'),
      width: 56,
      needs: 500,
      cell: (item) => (
        <SizeBar
          part={item.allocatedBytes ?? 0}
          whole={folder.allocatedBytes ?? 0}
          color={item.type === 'file' ? kindColor(contentKind(item)) : 'var(--ink-soft)'}
        />
      ),
    },
    {
      ...sortable('allocated'),
      width: 84,
      align: 'end',
      cell: (item) => formatSize(item.allocatedBytes, item.lowerBound),
    },
    {
      ...sortable('logical'),
      width: 84,
      align: 'end',
      needs: 680,
      cell: (item) => <span className="soft">{formatSize(item.logicalBytes, item.lowerBound)}</span>,
    },
    {
      title: t('window.explorer.column.files'),
      width: 84,
      align: 'end',
      needs: 760,
      cell: ({ files }) => files !== null && <span className="soft">{formatCount(files)}</span>,
    },
    {
      ...sortable('change'),
      width: 84,
      align: 'end',
      cell: ({ deltaBytes }) => (deltaBytes ? <Delta bytes={deltaBytes} /> : null),
    },
    {
      ...sortable('modified'),
      width: 108,
      align: 'end',
      needs: 480,
      cell(item) {
        const time = item.newestAt ?? item.modifiedAt;
        return <span className="soft">{time ? ageOf(time) : t('terms.unknown')}</span>;
      },
    },
  ];
}

function NameCell({ item }: { item: Item }) {
  return (
    <>
      <ItemIcon item={item} />
      <NameText name={item.name} />
      <span className="item-marks">
        {itemMarks(item).map(({ tone, label, detail }) => (
          <Badge key={label} tone={tone} title={detail}>
            {label}
          </Badge>
        ))}
      </span>
    </>
  );
}
