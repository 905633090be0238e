import type { ReactNode } from 'react';
import { create } from 'zustand';

/** What a view knew of an item when the person picked it. The review looks again, so only the path is needed. */
export interface TrayItem {
  path: string;
  /** What removing it is expected to free. */
  bytes?: number | null;
  policy?: 'safe' | 'ask' | 'protected';
  /** The codes of the reasons that were on screen. Any other stands out in the review. */
  reasonsSeen?: readonly string[];
  /** For a duplicate, the copy that stays. */
  keeper?: string;
  /** Stowage chose it and not the person, so it is ticked only if it is safe, and keeps its place in the tray's order. */
  proposed?: true;
}

interface Tray {
  /** By path, in the order of picking. */
  items: ReadonlyMap<string, TrayItem>;
  reviewing: boolean;
  /** Shown above the review's list. */
  note: ReactNode;
}

export const useTray = create<Tray>(() => ({ items: new Map(), reviewing: false, note: null }));

export const useInTray = (path: string): boolean => useTray(({ items }) => items.has(path));

function change(edit: (items: Map<string, TrayItem>) => void): void {
  const items = new Map(useTray.getState().items);
  edit(items);
  useTray.setState({ items });
}

export function addToTray(added: readonly TrayItem[]): void {
  change((items) => {
    for (const item of added) items.set(item.path, item);
  });
}

export function removeFromTray(paths: readonly string[]): void {
  change((items) => {
    for (const path of paths) items.delete(path);
  });
}

export const clearTray = (): void => useTray.setState({ items: new Map() });

export const openReview = (): void => useTray.setState({ reviewing: true });

export const closeReview = (): void => useTray.setState({ reviewing: false });
