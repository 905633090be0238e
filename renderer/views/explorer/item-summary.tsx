import type { ReactNode } from 'react';
import { formatBytes, formatCount, formatSize } from '../../../shared/format.ts';
import { t } from '../../../shared/messages/index.ts';
import type { Item } from '../../../shared/model/item.ts';
import { NameText } from '../../parts/text.tsx';
import { Facts } from '../../parts/view.tsx';
import { ItemIcon } from './item-icon.tsx';
import { itemMarks } from './item-marks.ts';

/** The selected item, or else the folder on screen, with its sizes kept apart. */
export function ItemSummary({ item, hint }: { item: Item; hint: string }) {
  const facts: [string, ReactNode][] = [
    [
      t('window.explorer.column.allocated'),
      <data
        key="allocated"
        value={item.allocatedBytes ?? undefined}
        title={item.allocatedBytes === null ? undefined : t('window.explorer.bytes', { count: item.allocatedBytes })}
      >
        {formatSize(item.allocatedBytes, item.lowerBound)}
      </data>,
    ],
    [t('window.explorer.column.logical'), formatSize(item.logicalBytes, item.lowerBound)],
  ];
  if (item.cloudBytes) facts.push([t('window.explorer.inCloud'), formatBytes(item.cloudBytes)]);
  if (item.shared) facts.push([t('window.explorer.unshared'), formatSize(item.reclaimableBytes)]);
  if (item.files !== null) facts.push([t('window.explorer.column.files'), formatCount(item.files)]);
  const notes =
    itemMarks(item)
      .map(({ detail }) => detail)
      .join(' ') || hint;
  return (
    <section className="item-summary row" aria-label={t('window.explorer.summary')}>
      <ItemIcon item={item} />
      <div className="grow">
        <h2 className="row">
          <NameText name={item.name} />
        </h2>
        <p className="soft clip" title={notes}>
          {notes}
        </p>
      </div>
      <Facts facts={facts} />
    </section>
  );
}
