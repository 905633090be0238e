import { create } from 'zustand';
import type { FindingFilter, FindingRow } from '../../../shared/model/findings.ts';
import { addToTray, removeFromTray, type TrayItem, useTray } from '../../review/tray-store.ts';
import { showView } from '../../shell/navigation.ts';

interface Findings {
  filter: FindingFilter;
  by: 'project' | 'tool';
  /** A finding's id or a group's key. */
  selected: string | null;
  /** The groups that the person opened or closed. */
  opened: Record<string, boolean>;
}

const NO_FILTER: FindingFilter = { dismissed: false };

/** It outlasts a visit to another view. */
export const useFindings = create<Findings>(() => ({ filter: NO_FILTER, by: 'project', selected: null, opened: {} }));

export const setFilter = (change: Partial<FindingFilter>): void =>
  useFindings.setState(({ filter }) => ({ filter: { ...filter, ...change } }));

export const clearFilter = (): void => useFindings.setState({ filter: NO_FILTER });

export const isFiltered = (filter: FindingFilter): boolean => Object.values(filter).some(Boolean);

/** Shows the findings, with this filter alone. */
export function openFindings(filter: Partial<FindingFilter> = {}): void {
  useFindings.setState({ filter: { ...NO_FILTER, ...filter } });
  showView('findings');
}

/** The reasons of each finding whose evidence has been on screen. Any other stands out in the review. */
export const reasonsSeen = new Map<string, string[]>();

/** Those of the rows that can be reviewed. */
export function trayItems(rows: FindingRow[]): TrayItem[] {
  return rows.flatMap(({ path, shelf, reclaimableBytes: bytes }) =>
    path !== null && (shelf === 'safe' || shelf === 'ask')
      ? [{ path, bytes, policy: shelf, reasonsSeen: reasonsSeen.get(path) ?? [] }]
      : [],
  );
}

export function toggleInTray(rows: FindingRow[]): void {
  const items = trayItems(rows);
  if (items.every(({ path }) => useTray.getState().items.has(path))) removeFromTray(items.map(({ path }) => path));
  else addToTray(items);
}
