import { createLister } from '../platform/create-lister.ts';
import type { RawEntry } from '../platform/lister.ts';
import { once } from '../platform/once.ts';

const threadLister = once(createLister);

/** Visits what a folder holds now, and gives the folder's own entry, which the next call overwrites. */
export function listLive(path: string, visit: (entry: RawEntry) => void): RawEntry {
  const lister = threadLister();
  const folder = lister.openRoot(path);
  try {
    while (lister.read(folder, () => visit(lister.entry)));
    lister.describe(folder);
    return lister.entry;
  } finally {
    lister.close(folder);
  }
}
