// What keeps a cleanup from taking the last copy of anything.
import { dirname } from 'node:path';
import type { Store } from '../catalog/store.ts';
import { sameFiles, sameFolders } from '../duplicates/same-bytes.ts';
import { EntryType } from '../platform/lister.ts';
import { type Sighting, sight } from './disk.ts';
import { type Trashed, waitingItems } from './ledger.ts';
import { Obstacle } from './problems.ts';
import { type Fingerprint, isUnchanged, survey } from './survey.ts';
import { trashPathOf } from './trash.ts';
import type { Work } from './work.ts';

/** A path, and each folder above it. */
export function* lineOf(path: string): Generator<string> {
  yield path;
  for (let above = path; dirname(above) !== above; ) {
    above = dirname(above);
    yield above;
  }
}

/** The copies that have to stay: the given ones, and those kept for a duplicate that waits in the trash. */
export class KeptCopies {
  readonly #keepers: Set<string>;
  readonly #holders = new Map<string, string>();

  constructor(store: Store, keepers: (string | null)[]) {
    const all = [...keepers, ...waitingItems(store).map(({ keeper }) => keeper)];
    this.#keepers = new Set(all.filter((keeper) => keeper !== null));
    for (const keeper of this.#keepers) for (const holder of lineOf(keeper)) this.#holders.set(holder, keeper);
  }

  /** Throws if a path is one of them, holds one or lies in one. */
  protect(path: string): void {
    const keeper = this.#holders.get(path) ?? lineOf(path).find((above) => this.#keepers.has(above));
    if (keeper !== undefined) throw new Obstacle('kept-copy', { path: keeper });
  }
}

export function sightKeeper(keeper: string): Sighting {
  const seen = sight(keeper);
  if (!seen) throw new Obstacle('keeper-missing', { path: keeper });
  return seen;
}

function compare(keeper: string, { top }: Fingerprint, copy: string): void {
  const { outcome } = (top.type === EntryType.directory ? sameFolders : sameFiles)(keeper, copy);
  const problems = {
    'one-item': 'keeper-is-item',
    different: 'keeper-differs',
    'not-compared': 'keeper-unread',
  } as const;
  if (outcome !== 'same') throw new Obstacle(problems[outcome], { path: keeper });
}

export async function fingerprintOf(keeper: string, { signal }: Work): Promise<Fingerprint> {
  sightKeeper(keeper);
  return (await survey(keeper, signal)).fingerprint;
}

/** Compares every byte, and gives the kept copy as it was just before that. */
export async function confirmCopy(keeper: string, copy: string, work: Work): Promise<Fingerprint> {
  const kept = await fingerprintOf(keeper, work);
  compare(keeper, kept, copy);
  return kept;
}

/** Reads the two again only if either has been touched since they were found equal. */
export async function confirmKeeperRemains(item: Trashed, now: Fingerprint, work: Work): Promise<void> {
  const { keeper, slot } = item;
  if (keeper === null) return;
  const kept = await fingerprintOf(keeper, work);
  // What a stopped purge left can no longer be compared, only the kept copy with its earlier self.
  if (item.where === 'trash-in-part') {
    if (kept.content !== slot.keeper?.content) throw new Obstacle('keeper-differs', { path: keeper });
  } else if (!slot.keeper || !isUnchanged(kept, slot.keeper) || now.content !== item.fingerprint.content) {
    compare(keeper, kept, trashPathOf(slot));
  }
}
