import type { Connection } from './connection.ts';
import { NO_FOLDER } from './folders.ts';

const PAGE = 1024;
const READ = `SELECT json_group_array(id) AS ids, json_group_array(parent) AS parents,
    json_group_object(id, CAST(name AS TEXT)) FILTER (WHERE instr(name, '.')) AS dotted
  FROM folder WHERE id >= ? AND id < ?`;

/** The shape of the tree of folders, read a page at a time, for work that asks about a great many of them. */
export class Outline {
  /** Above every id that there was at the start. Later folders are not in the outline. */
  readonly end: number;
  readonly #catalog: Connection;
  readonly #parents: Int32Array;
  readonly #dotted: Record<number, string>[] = [];

  constructor(catalog: Connection) {
    this.#catalog = catalog;
    this.end = (catalog.value<number>('SELECT max(id) FROM folder') ?? 0) + 1;
    this.#parents = new Int32Array(this.end);
  }

  /** Always a lower id. */
  parentOf(id: number): number {
    this.#page(id);
    return this.#parents[id] ?? NO_FOLDER;
  }

  /** The folder's name, if it could have an extension. Stray bytes in it are not kept. */
  dottedName(id: number): string | undefined {
    return this.#page(id)[id];
  }

  #page(id: number): Record<number, string> {
    const page = Math.floor(id / PAGE);
    this.#dotted[page] ??= this.#read(page * PAGE);
    return this.#dotted[page];
  }

  #read(first: number): Record<number, string> {
    const row = this.#catalog.row<Record<'ids' | 'parents' | 'dotted', string>>(READ, first, first + PAGE);
    const ids: number[] = JSON.parse(row?.ids ?? '[]');
    const parents: number[] = JSON.parse(row?.parents ?? '[]');
    for (let at = 0; at < ids.length; at++) this.#parents[ids[at] as number] = parents[at] as number;
    return JSON.parse(row?.dotted ?? '{}');
  }
}

/** When any tree last took a new shape from a whole scan. */
export const lastScanEnd = (catalog: Connection): number => catalog.value('SELECT max(ended) FROM history') ?? 0;
