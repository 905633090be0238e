// What a comparison found, before any choice of the person's: columns, since one group can hold a million copies.

import type { ComparisonSummary } from '../../shared/model/duplicates.ts';
import type { Connection } from '../catalog/connection.ts';

export const NO_PARENT = -1;

const GROUP_COLUMNS = { copiesEnd: Int32Array, logical: Float64Array, files: Int32Array };
const COPY_COLUMNS = {
  folder: Int32Array,
  nameEnd: Int32Array,
  file: Float64Array,
  links: Int32Array,
  bytes: Float64Array,
  upTo: Uint8Array,
  modified: Float64Array,
};

type ColumnType = typeof Int32Array | typeof Float64Array | typeof Uint8Array;
type Columns<Types extends Record<string, ColumnType>> = { [Name in keyof Types]: Types[Name]['prototype'] };

export interface Comparison {
  summary: ComparisonSummary;
  /** The folders that lead to a copy, parents first. One without a parent has its whole path as its name. */
  folders: { parent: number[]; name: string[]; isProgram: number[] };
  /** The first `folderGroups` groups are of folders, outer ones first. */
  folderGroups: number;
  ids: string[];
  /** A group's copies run from the end of the group before to its `copiesEnd`. */
  groups: Columns<typeof GROUP_COLUMNS>;
  /**
   * A file is a name in its `folder`; a folder is `folder` itself, with an empty name. Names of one file lie together
   * and have the same `file`. `bytes` is what no clone shares, or with `upTo` the most that this can be.
   */
  copies: Columns<typeof COPY_COLUMNS>;
  names: Buffer;
}

function columns<Types extends Record<string, ColumnType>>(
  types: Types,
  memoryOf: (name: string, width: number) => ArrayBuffer,
): Columns<Types> {
  const made = Object.entries(types).map(([name, Type]) => [name, new Type(memoryOf(name, Type.BYTES_PER_ELEMENT))]);
  return Object.fromEntries(made);
}

export const emptyColumns = (groups: number, copies: number): Pick<Comparison, 'groups' | 'copies'> => ({
  groups: columns(GROUP_COLUMNS, (_, width) => new ArrayBuffer(width * groups)),
  copies: columns(COPY_COLUMNS, (_, width) => new ArrayBuffer(width * copies)),
});

export function writePart(catalog: Connection, part: string, data: string | Uint8Array): void {
  catalog.run('INSERT OR REPLACE INTO duplicate_result VALUES (?, ?)', part, data);
}

export const readPart = <Data extends string | Buffer>(catalog: Connection, part: string): Data | undefined =>
  catalog.value('SELECT data FROM duplicate_result WHERE part = ?', part);

export function writeComparison(catalog: Connection, { summary, groups, copies, names, ...rest }: Comparison): void {
  writePart(catalog, 'summary', JSON.stringify(summary));
  writePart(catalog, 'tree', JSON.stringify(rest));
  writePart(catalog, 'names', names);
  for (const [name, column] of Object.entries({ ...groups, ...copies })) {
    writePart(catalog, name, new Uint8Array(column.buffer));
  }
}

export const readSummary = (catalog: Connection): ComparisonSummary | null =>
  JSON.parse(readPart<string>(catalog, 'summary') ?? 'null');

export function readComparison(catalog: Connection, summary: ComparisonSummary): Comparison {
  const bytes = (part: string) => readPart<Buffer>(catalog, part) ?? Buffer.alloc(0);
  const column = (part: string) => new Uint8Array(bytes(part)).buffer;
  return {
    ...JSON.parse(readPart<string>(catalog, 'tree') ?? '{}'),
    summary,
    groups: columns(GROUP_COLUMNS, column),
    copies: columns(COPY_COLUMNS, column),
    names: bytes('names'),
  };
}
