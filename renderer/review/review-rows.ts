import type { PlanItem, Refusal } from '../../shared/model/cleanup.ts';
import type { TrayItem } from './tray-store.ts';

export interface ItemRow {
  item: PlanItem;
  /** The codes of the reasons that were not on screen when it was picked. */
  unseen: Set<string>;
  /** False if it was picked as safe and no longer is: the person has not chosen it as it is now. */
  chosen: boolean;
}

export type Row = ItemRow | { refusal: Refusal };

/** What needs a decision comes first, then what was refused, and then the rest, largest first. */
export function reviewRows(items: PlanItem[], refused: Refusal[], tray: ReadonlyMap<string, TrayItem>): Row[] {
  const proposed = new Map(
    [...tray.values()].flatMap(({ path, proposed }, place) => (proposed ? [[path, place]] : [])),
  );
  const placeOf = ({ item }: ItemRow) => proposed.get(item.picks[0] ?? item.path) ?? -1;
  const rows = items
    .map((item): ItemRow => {
      const picked = tray.get(item.picks[0] ?? item.path);
      if (picked?.proposed) return { item, unseen: new Set(), chosen: item.policy === 'safe' };
      const unseen = new Set(
        item.reasons.map(({ code }) => code).filter((code) => !picked?.reasonsSeen?.includes(code)),
      );
      return { item, unseen, chosen: item.policy === 'safe' || picked?.policy !== 'safe' };
    })
    .sort(
      (a, b) => placeOf(a) - placeOf(b) || +a.chosen - +b.chosen || b.item.reclaimableBytes - a.item.reclaimableBytes,
    );
  return [
    ...rows.filter(({ unseen }) => unseen.size > 0),
    ...refused.map((refusal) => ({ refusal })),
    ...rows.filter(({ unseen }) => unseen.size === 0),
  ];
}
