import { create } from 'zustand';
import { call } from '../engine/bridge.ts';
import { splitPath } from '../engine/paths.ts';
import type { ViewId } from './views.ts';

interface Navigation {
  /** `null` until the person, or an approval, has chosen one. */
  view: ViewId | null;
  /** The Explorer's folder, and the name that is selected in it. Both outlast a visit to another view. */
  folder: string | null;
  selected: string | null;
}

export const useNavigation = create<Navigation>(() => ({ view: null, folder: null, selected: null }));

export const showView = (view: ViewId): void => useNavigation.setState({ view });
export const selectName = (selected: string | null): void => useNavigation.setState({ selected });

export const openFolder = (folder: string, selected: string | null = null): void =>
  useNavigation.setState({ view: 'explorer', folder, selected });

/** Opens the folder that holds something, with it selected. */
export function showInFolder(path: string): void {
  const { parent, name } = splitPath(path);
  openFolder(parent, name);
}

/** Opens a path if it is a folder that can be browsed. A file or a package is shown where it lies. */
export async function openItem(path: string): Promise<void> {
  const page = await call('folder.list', { path, limit: 1 }).catch(() => undefined);
  if (page?.folder.browsable) openFolder(path);
  else showInFolder(path);
}
