import { useLayoutEffect, useRef, useState } from 'react';
import { t } from '../../../shared/messages/index.ts';
import type { Item } from '../../../shared/model/item.ts';
import type { Paging } from '../../../shared/paging.ts';
import type { Rows } from '../../engine/use-paged-query.ts';
import { showToast } from '../../parts/toasts.tsx';
import type { PickGesture } from '../../parts/virtual-table.tsx';
import { useExplorer } from './explorer-store.ts';

const MOST_PICKED = 5000;

interface List {
  rows: Rows<Item>;
  /** Picks last while this stays the same, so they outlast a change of order. */
  subject: string;
  /** The path of the row that the keyboard is on. */
  cursor: string | null;
  moveCursor(item: Item | null): void;
  /** Gets rows that are not at hand. */
  load(paging: Paging): Promise<{ entries: Item[] } | undefined>;
  /** What the actions are about when nothing is selected. */
  otherwise?: Item;
}

export type Selection = ReturnType<typeof useSelection>;

/** One row or several, known by path. It also makes them the targets of the actions. */
export function useSelection({ rows, subject, cursor, moveCursor, load, otherwise }: List) {
  const [picks, setPicks] = useState<{ subject: string; cursor: string; items: Map<string, Item> } | null>(null);
  const [kept, keep] = useState<Item>();
  const gestures = useRef(0);
  const atHand = new Map(rows.items.map((item) => [item.path, item]));
  // A row that has scrolled away is remembered. One that is missing from a whole list has gone.
  const now = (item: Item) => atHand.get(item.path) ?? (rows.items.length < rows.total ? item : []);

  const found = cursor === null ? undefined : atHand.get(cursor);
  if (found && found !== kept) keep(found);
  const picked = picks?.subject === subject && picks.cursor === cursor ? picks.items : null;
  const single = found ?? (kept?.path === cursor ? kept : undefined);
  const items = [...(picked?.values() ?? (single ? [single] : []))].flatMap(now);

  useLayoutEffect(() => {
    const targets = items.length > 0 || !otherwise ? items : [otherwise];
    const before = useExplorer.getState().targets;
    if (targets.length !== before.length || targets.some((item, at) => item !== before[at])) {
      useExplorer.setState({ targets });
    }
  });
  useLayoutEffect(() => () => useExplorer.setState({ targets: [] }), []);

  function select(item: Item | null): void {
    gestures.current++;
    setPicks(null);
    moveCursor(item);
  }

  async function between({ from, to }: Extract<PickGesture, object>): Promise<Item[]> {
    const limit = Math.min(to - from, MOST_PICKED);
    if (limit < to - from) showToast('neutral', t('window.explorer.mostPicked', { count: limit }));
    const near = from >= rows.offset ? rows.items.slice(from - rows.offset, from - rows.offset + limit) : [];
    return near.length === limit ? near : ((await load({ after: from, limit }))?.entries ?? []);
  }

  async function pick(item: Item, gesture: PickGesture): Promise<void> {
    const turn = ++gestures.current;
    const put = (chosen: Item[]) =>
      setPicks({ subject, cursor: item.path, items: new Map(chosen.map((one) => [one.path, one])) });
    const others = items.filter(({ path }) => path !== item.path);
    put(gesture !== 'toggle' ? items : others.length < items.length ? others : [...items, item]);
    moveCursor(item);
    if (typeof gesture === 'string') return;
    const range = await between(gesture);
    if (turn === gestures.current) put(range);
  }

  return { items, cursor, picked, select, pick };
}
