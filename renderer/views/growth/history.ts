import type { HistoryPoint } from '../../../shared/model/scan.ts';

export type Total = Omit<HistoryPoint, 'root'>;

/** One total for each scan, oldest first. A root that a scan left out counts as it last was. */
export function totalsByScan(history: HistoryPoint[]): Total[] {
  const latest = new Map<string, HistoryPoint>();
  const totals = new Map<string, Total>();
  for (const point of history.toSorted((a, b) => a.at.localeCompare(b.at))) {
    latest.set(point.root, point);
    const roots = [...latest.values()];
    totals.set(point.scanId, {
      scanId: point.scanId,
      at: point.at,
      allocatedBytes: roots.reduce((sum, root) => sum + root.allocatedBytes, 0),
      complete: roots.every((root) => root.complete),
    });
  }
  return [...totals.values()];
}
