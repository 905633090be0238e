import { setImmediate as yieldTurn } from 'node:timers/promises';
import { readSums } from '../../catalog/folder-sums.ts';
import { type Folder, NO_FOLDER, subfolder } from '../../catalog/folders.ts';
import { readSettings } from '../../catalog/settings.ts';
import type { Store } from '../../catalog/store.ts';
import type { JobContext } from '../job-context.ts';
import { type Located, outermost, scopeOf } from '../place.ts';
import { Shares } from './shares.ts';
import { type Summing, sumFolder } from './sum-folder.ts';

/** In files: what a query may read by itself, and a job between two pauses. It takes about 10 ms. */
const BRIEF_WORK = 20_000;

function summable(store: Store, places: Located[], keeps: boolean): { summing: Summing; folder: Folder }[] {
  const { catalog } = store;
  const packagesOpen = readSettings(store).scanPackages;
  return places.flatMap(({ folder, root }) => {
    const top = subfolder(catalog, NO_FOLDER, root.volume.key)?.id;
    return folder && top ? [{ summing: { catalog, top, packagesOpen, keeps }, folder }] : [];
  });
}

/** Answers at once. If that would take much reading, the sums are `due`, and are the last that were kept, if any. */
export function sharesOf(store: Store, places: Located[]): { shares: Shares | null; due: boolean } {
  const shares = new Shares();
  let due = false;
  for (const { summing, folder } of summable(store, places, false)) {
    const kept = readSums(store.catalog, { folder: folder.id, packagesOpen: summing.packagesOpen });
    const now = kept?.fresh ? Shares.parse(kept.sums) : sumBriefly(summing, folder);
    const part = now ?? (kept && Shares.parse(kept.sums));
    if (!part) return { shares: null, due: true };
    due ||= !now;
    shares.add(part);
  }
  return { shares, due };
}

function sumBriefly(summing: Summing, folder: Folder): Shares | undefined {
  const shares = new Shares();
  let done = 0;
  for (const work of sumFolder(summing, folder, shares)) {
    done += work;
    if (done > BRIEF_WORK) return undefined;
  }
  return shares;
}

/** Brings every root's sums up to date. What it has summed when it is stopped is kept. */
export async function measure({ store, signal }: JobContext<'breakdown'>): Promise<void> {
  let done = 0;
  for (const { summing, folder } of summable(store, outermost(store, scopeOf(store, undefined)), true)) {
    for (const work of sumFolder(summing, folder, new Shares())) {
      done += work;
      if (done < BRIEF_WORK) continue;
      done = 0;
      await yieldTurn();
      signal.throwIfAborted();
    }
  }
}
