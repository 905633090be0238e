import type { RawEntry } from '../../platform/lister.ts';
import type { Connection, Value } from '../connection.ts';
import { inherited, NO_FOLDER } from '../folders.ts';
import { inodeOf } from '../listing/codec.ts';
import { isInCloud, lengthOf, Sums } from '../listing/tally.ts';
import type { Adjustments } from './adjustments.ts';

interface LinkedFile {
  links: number;
  logical: number;
  allocated: number;
  inCloud: number;
}

/** `folders` is the id of each link's folder, in rising order, with commas between. */
type LinkRow = LinkedFile & { folders: string };

interface Edit {
  /** The file as last seen; `null` if its links only went. */
  file: LinkedFile | null;
  added: number[];
  removed: number[];
}

const SELECT = 'SELECT links, logical, allocated, in_cloud AS inCloud, folders FROM hard_link WHERE top = ?';
const BY_INODE = `${SELECT} AND inode = ?`;

const foldersOf = (list: string): number[] => list.split(',').map(Number);

/** Adds a file to a total `times` over. `reclaimable` is whether all its links are within that total. */
function addFile(sums: Sums, file: LinkedFile, times: number, reclaimable: number): void {
  sums.logical += times * file.logical;
  sums.allocated += times * file.allocated;
  if (file.inCloud) sums.cloud += times * file.logical;
  else sums.reclaimable += reclaimable * file.allocated;
}

/** Counts a file with several names once in every folder that holds any, and as reclaimable where all of them meet. */
export class HardLinkLedger {
  readonly #catalog: Connection;
  readonly #top: number;
  readonly #onCloudMount: boolean;
  readonly #edits = new Map<number | bigint, Edit>();

  constructor(catalog: Connection, top: number, onCloudMount: boolean) {
    this.#catalog = catalog;
    this.#top = top;
    this.#onCloudMount = onCloudMount;
  }

  add(entry: RawEntry, folder: number): void {
    const edit = this.#editOf(entry);
    const inCloud = +isInCloud(entry, this.#onCloudMount);
    edit.file = { links: entry.links, logical: lengthOf(entry), allocated: entry.allocated, inCloud };
    edit.added.push(folder);
  }

  remove(entry: RawEntry, folder: number): void {
    this.#editOf(entry).removed.push(folder);
  }

  #editOf(entry: RawEntry): Edit {
    const inode = inodeOf(entry);
    let edit = this.#edits.get(inode);
    if (!edit) {
      edit = { file: null, added: [], removed: [] };
      this.#edits.set(inode, edit);
    }
    return edit;
  }

  /** Takes back what each edited file added before, and adds what it does now. */
  settle(adjustments: Adjustments): void {
    // Neighbouring files are mostly linked from the same folders, so their sizes climb the tree together.
    const byFolders = new Map<string, Sums>();
    const count = (file: LinkedFile, folders: string, found: number, sign: number) => {
      const sums = byFolders.get(folders) ?? new Sums();
      byFolders.set(folders, sums);
      addFile(sums, file, sign, found >= file.links ? sign : 0);
    };
    const rows: Value[] = [];
    for (const [inode, { file: seen, added, removed }] of this.#edits) {
      const key = typeof inode === 'bigint' ? BigInt.asIntN(64, inode) : inode;
      const old = this.#catalog.row<LinkRow>(BY_INODE, this.#top, key);
      const before = old ? foldersOf(old.folders) : [];
      if (old) count(old, old.folders, before.length, -1);
      const after = [...without(before, removed), ...added].sort((a, b) => a - b);
      const file = seen ?? old;
      if (file && after.length > 0) {
        const folders = after.join();
        count(file, folders, after.length, 1);
        rows.push(this.#top, key, file.links, file.logical, file.allocated, file.inCloud, folders);
      } else {
        this.#catalog.run('DELETE FROM hard_link WHERE top = ? AND inode = ?', this.#top, key);
      }
    }
    this.#catalog.insertAll('INSERT OR REPLACE INTO hard_link', 7, rows);
    for (const [folders, sums] of byFolders) spread(foldersOf(folders), sums, adjustments);
  }
}

/** Takes each of `removed` out once. */
function without(folders: number[], removed: number[]): number[] {
  if (removed.length === 0) return folders;
  const remaining = Map.groupBy(removed, (folder) => folder);
  return folders.filter((folder) => remaining.get(folder)?.pop() === undefined);
}

function spread([first = NO_FOLDER, ...others]: number[], sums: Sums, adjustments: Adjustments): void {
  const reached = new Set<number>();
  /** Gives the first folder on the way up that an earlier link has reached. */
  const climb = (folder: number) => {
    let id = folder;
    for (; id !== NO_FOLDER && !reached.has(id); id = adjustments.parentOf(id)) reached.add(id);
    return id;
  };
  climb(first);
  // An ancestor has a lower id than its descendants, so the lowest joint is where all the links meet.
  const meeting = others.reduce((lowest, folder) => Math.min(lowest, climb(folder)), first);
  for (const id of reached) adjustments.at(id).add(sums).reclaimable -= sums.reclaimable;
  for (let id = meeting; id !== NO_FOLDER; id = adjustments.parentOf(id)) {
    adjustments.at(id).reclaimable += sums.reclaimable;
  }
}

/** What to add to the sum of separate folders' totals, so that a file linked from several of them counts once. */
export function overlapCorrection(catalog: Connection, top: number, folders: number[]): Sums {
  const correction = new Sums();
  if (folders.length < 2) return correction;
  const holderOf = inherited(
    catalog,
    folders.map((id) => [id, id]),
    (holder) => holder,
  );
  for (const row of catalog.each<LinkRow>(`${SELECT} AND instr(folders, ',')`, top)) {
    const holders = foldersOf(row.folders).flatMap((folder) => holderOf(folder) ?? []);
    const distinct = new Set(holders).size;
    if (distinct > 1) addFile(correction, row, 1 - distinct, +(holders.length >= row.links));
  }
  return correction;
}
