import { readFileSync } from 'node:fs';
import { once } from '../once.ts';
import { isWithin } from '../paths.ts';
import { orNull } from '../system-error.ts';

export const DATA_VOLUME = '/System/Volumes/Data';

/** Each line has a path, a tab, and the same folder's path on the data volume. */
export const systemFirmlinks = once(() => orNull(() => readFileSync('/usr/share/firmlinks', 'utf8')) ?? '');

/** `/System/Volumes/Data/Users/me` as `/Users/me`. */
export function throughFirmlink(path: string, firmlinks: () => string): string {
  if (!isWithin(path, DATA_VOLUME)) return path;
  for (const line of firmlinks().split('\n')) {
    const [link, target] = line.split('\t');
    const folder = `${DATA_VOLUME}/${target}`;
    if (link && target && isWithin(path, folder)) return link + path.slice(folder.length);
  }
  return path;
}
