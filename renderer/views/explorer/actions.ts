import {
  Copy,
  ExternalLink,
  EyeOff,
  FolderOpen,
  FolderUp,
  ListMinus,
  ListPlus,
  type LucideIcon,
  PanelRight,
  RefreshCw,
  Search,
  Shield,
  ShieldOff,
} from 'lucide-react';
import { t } from '../../../shared/messages/index.ts';
import type { Item } from '../../../shared/model/item.ts';
import { act } from '../../engine/act.ts';
import { isWithin, joinPath, splitPath } from '../../engine/paths.ts';
import { startScan } from '../../jobs/jobs-store.ts';
import { showToast } from '../../parts/toasts.tsx';
import { addToTray, removeFromTray, useTray } from '../../review/tray-store.ts';
import { rootOf, useRoots } from '../../roots/roots-store.ts';
import { openFolder, showInFolder, useNavigation } from '../../shell/navigation.ts';
import { searchIn } from '../search/search-store.ts';
import { toggleDetails, useExplorer } from './explorer-store.ts';

type Targets = [Item, ...Item[]];

export interface ItemAction {
  icon: LucideIcon;
  applies(items: Targets): boolean;
  run(items: Targets): unknown;
}

/** Imported items are on no disk of this machine, and those of an unplugged drive are not there now. */
export function isOnDisk({ path }: Item): boolean {
  const { roots, imports } = useRoots.getState();
  return !rootOf(imports, path) && (rootOf(roots, path)?.available ?? false);
}

/** For an imported item, its path on the machine that was scanned. */
export function realPath({ path }: Item): string {
  const imported = rootOf(useRoots.getState().imports, path);
  if (!imported) return path;
  return joinPath(imported.sourcePath, ...path.slice(imported.path.length).split(path.charAt(0)).filter(Boolean));
}

const pathsOf = (items: Item[]) => items.map(({ path }) => path);
const isRoot = ({ path }: Item) => useRoots.getState().roots.some((root) => root.path === path);
const isInside = (item: Item) => isOnDisk(item) && !isRoot(item);
const isInTray = ({ path }: Item) => useTray.getState().items.has(path);
const isProtected = ({ path }: Item) => useExplorer.getState().protectedPaths.includes(path);
const isOpen = ({ path }: Item) =>
  useNavigation.getState().view !== 'search' && useNavigation.getState().folder === path;
const one = (test: (item: Item) => boolean) => (items: Targets) => items.length === 1 && test(items[0]);

/**
 * The review has the last word. This keeps out what it is known to refuse, and a folder under a filter, which would go
 * whole while only a part of it is in sight.
 */
const isRemovable = (item: Item) =>
  isInside(item) &&
  !(item.matching && item.browsable) &&
  !useExplorer.getState().protectedPaths.some((path) => isWithin(item.path, path) || isWithin(path, item.path));

/** A pattern that stands for this path alone. */
const literally = (path: string) =>
  path.replace(path.startsWith('/') ? /[*?[{\\]/g : /[[{]/g, (sign) => `[${sign === '\\' ? '\\\\' : sign}]`);

async function exclude(items: Targets): Promise<void> {
  for (const { path } of items) if (!(await act('exclusions.set', { pattern: literally(path) }))) return;
  showToast('good', t('window.explorer.done.excluded', { count: items.length, name: items[0].name }));
  if (isOpen(items[0])) showInFolder(items[0].path);
  await startScan([...new Set(items.map(({ path }) => splitPath(path).parent))]);
}

async function protect(items: Item[], wanted: boolean): Promise<void> {
  for (const { path } of items) if (!(await act('findings.protect', { path, protected: wanted }))) return;
  if (wanted) removeFromTray(pathsOf(items));
}

async function copyPaths(items: Item[]): Promise<void> {
  if ((await act('desktop.copyPaths', { paths: items.map(realPath) })) === undefined) return;
  showToast('good', t('window.explorer.done.copied', { count: items.length }));
}

/** Each of these is a stored row, so a whole list of them is more likely a slip than a wish. */
const MOST_RULES = 100;
const few = (test: (item: Item) => boolean) => (items: Targets) => items.length <= MOST_RULES && items.every(test);

/** What can be done with `useExplorer`'s targets. An action's name is the message `window.explorer.action.ID`. */
export const ITEM_ACTIONS = {
  open: {
    icon: FolderOpen,
    applies: one((item) => item.browsable && !isOpen(item)),
    run: ([{ path }]) => openFolder(path),
  },
  showInFolder: {
    icon: FolderUp,
    applies: one(() => useNavigation.getState().view === 'search'),
    run: ([{ path }]) => showInFolder(path),
  },
  review: {
    icon: ListPlus,
    applies: (items) => items.some((item) => isRemovable(item) && !isInTray(item)),
    run: (items) => addToTray(items.filter(isRemovable).map(({ path, reclaimableBytes: bytes }) => ({ path, bytes }))),
  },
  unreview: {
    icon: ListMinus,
    applies: (items) => items.some(isInTray),
    run: (items) => removeFromTray(pathsOf(items)),
  },
  details: { icon: PanelRight, applies: () => true, run: toggleDetails },
  reveal: { icon: ExternalLink, applies: one(isOnDisk), run: ([{ path }]) => act('desktop.reveal', { path }) },
  copyPath: { icon: Copy, applies: () => true, run: copyPaths },
  search: {
    icon: Search,
    applies: one(({ browsable }) => browsable),
    run: ([{ path }]) => searchIn(path),
  },
  rescan: {
    icon: RefreshCw,
    applies: few((item) => item.browsable && isOnDisk(item)),
    run: (items) => startScan(pathsOf(items)),
  },
  exclude: { icon: EyeOff, applies: few((item) => isInside(item) && item.skipped === null), run: exclude },
  protect: {
    icon: Shield,
    applies: (items) => few(isOnDisk)(items) && !items.every(isProtected),
    run: (items) => protect(items, true),
  },
  unprotect: { icon: ShieldOff, applies: few(isProtected), run: (items) => protect(items, false) },
} satisfies Record<string, ItemAction>;

export type ItemActionId = keyof typeof ITEM_ACTIONS;

/** The actions that apply to these items now, ready for a menu. */
export function actionsFor([first, ...others]: Item[]) {
  const ids = Object.keys(ITEM_ACTIONS) as ItemActionId[];
  return ids.flatMap((id) => {
    const { icon, applies, run }: ItemAction = ITEM_ACTIONS[id];
    if (!first || !applies([first, ...others])) return [];
    return [{ id, icon, label: t(`window.explorer.action.${id}`), run: () => void run([first, ...others]) }];
  });
}

/** Kept true as the tray, the roots and the protected paths change. */
export function useActions() {
  useTray((tray) => tray.items);
  useRoots((state) => state.roots);
  useExplorer((state) => state.protectedPaths);
  return actionsFor(useExplorer((state) => state.targets));
}
