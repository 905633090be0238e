import type { Copy, DuplicateGroup } from '../../../shared/model/duplicates.ts';
import { act } from '../../engine/act.ts';
import { addToTray, removeFromTray, type TrayItem, useTray } from '../../review/tray-store.ts';

/** A group's saving is shared out, since hard links and clones make it more or less than the copies' own sizes. */
export function trayItems({ suggested, suggestedCount, keeper, reclaimableBytes }: DuplicateGroup): TrayItem[] {
  return suggested.map((path) => ({ path, keeper, policy: 'ask', bytes: reclaimableBytes / suggestedCount }));
}

export async function addAllToTray(): Promise<void> {
  const page = await act('duplicates.groups', { section: 'extra', limit: 0, paths: 0 });
  addToTray(page?.groups.flatMap(trayItems) ?? []);
}

export async function addGroupToTray({ id }: DuplicateGroup): Promise<void> {
  const page = await act('duplicates.copies', { id, limit: 1, paths: 0 });
  if (page?.group) addToTray(trayItems(page.group));
}

/** What was picked against the old keeper is no longer what the person means. */
function dropPicks({ keeper }: DuplicateGroup): void {
  const picked = [...useTray.getState().items.values()];
  removeFromTray(picked.filter((item) => item.keeper === keeper).map(({ path }) => path));
}

export async function keepCopy(group: DuplicateGroup, { path }: Copy): Promise<void> {
  if (!(await act('duplicates.keep', { path }))) return;
  dropPicks(group);
  removeFromTray([path]);
}

export async function setIntended(group: DuplicateGroup, intended: boolean): Promise<void> {
  if (await act('duplicates.intend', { path: group.keeper, intended })) dropPicks(group);
}
