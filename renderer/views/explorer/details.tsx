import './details.css';
import { PanelRight, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { contentKind } from '../../../shared/content-kind.ts';
import { formatCount, formatSize, formatTime } from '../../../shared/format.ts';
import { t } from '../../../shared/messages/index.ts';
import { type Item, isPreviewable } from '../../../shared/model/item.ts';
import { visibleName } from '../../../shared/names.ts';
import { IconButton } from '../../parts/button.tsx';
import { Delta, NameText } from '../../parts/text.tsx';
import { isOnDisk, realPath } from './actions.ts';
import { toggleDetails, useExplorer } from './explorer-store.ts';
import { ItemIcon } from './item-icon.tsx';
import { itemMarks } from './item-marks.ts';
import { ImagePreview } from './preview.tsx';

export function DetailsButton() {
  const shown = useExplorer((state) => state.showsDetails);
  const label = t('window.explorer.details.title');
  return <IconButton icon={PanelRight} label={label} aria-pressed={shown} onClick={toggleDetails} />;
}

/** Puts the details of the selection beside a list, while they are asked for. */
export function WithDetails({ children }: { children: ReactNode }) {
  const shown = useExplorer((state) => state.showsDetails);
  return (
    <div className="browser">
      <div>{children}</div>
      {shown && <Details />}
    </div>
  );
}

function Details() {
  const targets = useExplorer((state) => state.targets);
  const item = targets.length === 1 ? targets[0] : undefined;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard has to reach it to scroll it
    <section className="item-details" aria-label={t('window.explorer.details.title')} tabIndex={0}>
      <header className="row">
        {item && <ItemIcon item={item} />}
        <h2 className="row grow">{item ? <NameText name={item.name} /> : t('window.explorer.details.title')}</h2>
        <IconButton icon={X} label={t('window.explorer.details.close')} onClick={toggleDetails} />
      </header>
      {item ? <Metadata item={item} /> : <p className="soft">{t('window.explorer.details.pickOne')}</p>}
    </section>
  );
}

function Metadata({ item }: { item: Item }) {
  return (
    <>
      {isPreviewable(item) && isOnDisk(item) && <ImagePreview key={item.path} item={item} />}
      {itemMarks(item).map(({ label, detail }) => (
        <p key={label} className="soft">
          {detail}
        </p>
      ))}
      {Object.entries(factsOf(item)).map(([group, facts]) => (
        <dl key={group}>
          {facts.map(
            ([label, value]) =>
              value && (
                <div key={label}>
                  <dt className="soft">{label}</dt>
                  <dd>{value}</dd>
                </div>
              ),
          )}
        </dl>
      ))}
    </>
  );
}

/** What does not apply to an item is left out. What applies and is not known says so. */
function factsOf(item: Item): Record<string, [label: string, value: ReactNode][]> {
  const unknown = t('terms.unknown');
  const time = (iso: string | null) => (iso ? formatTime(iso) : unknown);
  const size = (bytes: number | null) =>
    bytes === null ? (
      unknown
    ) : (
      <>
        {formatSize(bytes, item.lowerBound)}
        {bytes >= 1000 && <small className="soft">{t('window.explorer.bytes', { count: bytes })}</small>}
      </>
    );
  const type = [t(item.package ? 'window.explorer.mark.package' : `window.explorer.type.${item.type}`)];
  const kind = item.type === 'file' || item.package ? [t(`window.explorer.kind.${contentKind(item)}`)] : [];
  return {
    place: [
      [
        t('window.explorer.details.path'),
        <bdi key="path" dir="ltr">
          {visibleName(realPath(item))}
        </bdi>,
      ],
      [t('window.explorer.details.type'), [...type, ...kind].join(' · ')],
      [t('window.explorer.details.extension'), visibleName(item.extension)],
      [t('window.explorer.details.contentType'), item.contentType],
      [t('window.explorer.details.linkTarget'), item.linkTarget && visibleName(item.linkTarget)],
    ],
    sizes: [
      [t('window.explorer.column.allocated'), size(item.allocatedBytes)],
      [t('window.explorer.column.logical'), size(item.logicalBytes)],
      [t('window.explorer.details.reclaimable'), item.lowerBound ? unknown : formatSize(item.reclaimableBytes)],
      [t('window.explorer.inCloud'), item.cloudBytes ? size(item.cloudBytes) : null],
      [t('window.explorer.column.files'), item.files !== null && formatCount(item.files)],
      [t('window.explorer.column.change'), item.deltaBytes !== null && <Delta key="delta" bytes={item.deltaBytes} />],
    ],
    times: [
      [t('window.explorer.column.modified'), time(item.modifiedAt)],
      [t('window.explorer.details.newest'), item.newestAt && time(item.newestAt)],
      [t('window.explorer.details.created'), time(item.createdAt)],
      [t('window.explorer.details.changed'), time(item.changedAt)],
      [t('window.explorer.details.accessed'), time(item.accessedAt)],
      [t('window.explorer.details.firstSeen'), time(item.firstSeenAt)],
      [t('window.explorer.details.lastSeen'), time(item.lastSeenAt)],
    ],
    storage: [
      [t('window.explorer.details.cloudState'), t(`terms.cloudState.${item.cloudState}`)],
      [t('window.explorer.details.provider'), item.provider && t(`terms.provider.${item.provider}`)],
      [t('window.explorer.details.content'), item.hashStatus && t(`window.explorer.content.${item.hashStatus}`)],
      [t('window.explorer.details.hidden'), t(`window.explorer.details.${item.hidden ? 'yes' : 'no'}`)],
      [
        t('window.explorer.details.linkCount'),
        item.type !== 'directory' && (item.linkCount === null ? unknown : formatCount(item.linkCount)),
      ],
      [t('window.explorer.details.volume'), item.identity && visibleName(item.identity.volume)],
      [t('window.explorer.details.inode'), item.identity?.inode ?? unknown],
    ],
  };
}
