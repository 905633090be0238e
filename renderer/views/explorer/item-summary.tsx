import { Files } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatBytes, formatCount, formatSize } from '../../../shared/format.ts';
import { t } from '../../../shared/messages/index.ts';
import type { Item } from '../../../shared/model/item.ts';
import { splitPath } from '../../engine/paths.ts';
import { Button } from '../../parts/button.tsx';
import { Menu } from '../../parts/menu.tsx';
import { NameText } from '../../parts/text.tsx';
import { Facts } from '../../parts/view.tsx';
import { useActions } from './actions.ts';
import { ItemIcon } from './item-icon.tsx';
import { itemMarks } from './item-marks.ts';

export type Fact = [label: string, value: ReactNode];

interface SummaryProps {
  icon: ReactNode;
  title: ReactNode;
  notes: string;
  facts: Fact[];
}

/** The bar below a list. */
export function Summary({ icon, title, notes, facts }: SummaryProps) {
  const actions = useActions();
  const main = actions.find(({ id }) => id === 'review' || id === 'unreview');
  return (
    <section className="item-summary row" aria-label={t('window.explorer.summary')}>
      {icon}
      <div className="grow">
        <h2 className="row">{title}</h2>
        <p className="soft clip" title={notes}>
          {notes}
        </p>
      </div>
      <Facts facts={facts} />
      {actions.length > 0 && (
        <div className="actions row">
          {main && (
            <Button icon={main.icon} onClick={main.run}>
              {main.label}
            </Button>
          )}
          <Menu label={t('window.explorer.actions')} items={actions} />
        </div>
      )}
    </section>
  );
}

/** One item with its sizes kept apart, or the sum of several. */
export function ItemSummary({ items, hint }: { items: Item[]; hint: string }) {
  const [item] = items;
  if (!item || items.length > 1) return <SeveralSummary items={items} />;
  const facts: Fact[] = [
    [
      t('window.explorer.column.allocated'),
      <OnDisk key="size" bytes={item.allocatedBytes} lowerBound={item.lowerBound} />,
    ],
    [t('window.explorer.column.logical'), formatSize(item.logicalBytes, item.lowerBound)],
  ];
  if (item.cloudBytes) facts.push([t('window.explorer.inCloud'), formatBytes(item.cloudBytes)]);
  if (item.shared) facts.push([t('window.explorer.unshared'), formatSize(item.reclaimableBytes)]);
  if (item.files !== null) facts.push([t('window.explorer.column.files'), formatCount(item.files)]);
  const notes = itemMarks(item).map(({ detail }) => detail);
  return (
    <Summary
      icon={<ItemIcon item={item} />}
      title={<NameText name={item.name} />}
      notes={notes.join(' ') || hint}
      facts={facts}
    />
  );
}

function OnDisk({ bytes, lowerBound }: { bytes: number | null; lowerBound: boolean }) {
  return (
    <data value={bytes ?? undefined} title={bytes === null ? undefined : t('window.explorer.bytes', { count: bytes })}>
      {formatSize(bytes, lowerBound)}
    </data>
  );
}

/** Leaves out what lies inside another of the items, and further names of one file. */
function distinct(items: Item[]): Item[] {
  const paths = new Set(items.map(({ path }) => path));
  function isInsideAnother(path: string): boolean {
    const { parent } = splitPath(path);
    return parent !== path && (paths.has(parent) || isInsideAnother(parent));
  }
  const outer = items.filter(({ path }) => !isInsideAnother(path));
  return [...new Map(outer.map((item) => [JSON.stringify(item.identity ?? item.path), item])).values()];
}

function SeveralSummary({ items }: { items: Item[] }) {
  const counted = distinct(items);
  const sum = (figure: (item: Item) => number | null) => counted.reduce((all, item) => all + (figure(item) ?? 0), 0);
  const lowerBound = counted.some((item) => item.lowerBound || item.allocatedBytes === null);
  const sharing = counted.some((item) => item.shared && item.type === 'directory');
  return (
    <Summary
      icon={<Files className="soft" />}
      title={t('window.explorer.selected', { count: items.length })}
      notes={sharing ? t('window.explorer.mayShare') : ''}
      facts={[
        [
          t('window.explorer.column.allocated'),
          <OnDisk key="size" bytes={sum((item) => item.allocatedBytes)} lowerBound={lowerBound} />,
        ],
        [
          t('window.explorer.column.logical'),
          formatSize(
            sum((item) => item.logicalBytes),
            lowerBound,
          ),
        ],
      ]}
    />
  );
}
