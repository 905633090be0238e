import './review-toggle.css';
import { t } from '../../shared/messages/index.ts';
import { addToTray, removeFromTray, type TrayItem, useTray } from './tray-store.ts';

interface ReviewToggleProps {
  /** One item, or all those of a group. A protected one is never added. */
  items: readonly TrayItem[];
  /** What the items are called, for screen readers. */
  name: string;
  /** -1 in a table that moves the focus itself. */
  tabIndex?: number;
}

/** A tick box that puts items in the tray, or takes them out. */
export function ReviewToggle({ items, name, tabIndex }: ReviewToggleProps) {
  const allowed = items.filter(({ policy }) => policy !== 'protected');
  const ticked = useTray((tray) => allowed.filter(({ path }) => tray.items.has(path)).length);
  const all = ticked > 0 && ticked === allowed.length;
  return (
    <input
      type="checkbox"
      className="review-toggle"
      aria-label={t('cleanup.addToReview', { name })}
      tabIndex={tabIndex}
      disabled={allowed.length === 0}
      checked={all}
      ref={(box) => {
        if (box) box.indeterminate = ticked > 0 && !all;
      }}
      onClick={(event) => event.stopPropagation()}
      onDoubleClick={(event) => event.stopPropagation()}
      onChange={() => (all ? removeFromTray(allowed.map(({ path }) => path)) : addToTray(allowed))}
    />
  );
}
