// biome-ignore-all lint/a11y/useSemanticElements: part of a virtual grid, which cannot be laid out as a table
// biome-ignore-all lint/a11y/useFocusableInteractive: the grid holds the focus
import { ChevronDown, ChevronUp } from 'lucide-react';
import type { ReactNode } from 'react';

export interface Column<Row> {
  title: string;
  /** In pixels. Columns without one share the rest. */
  width?: number;
  align?: 'end';
  /** The column is left out of a table that is narrower than this. */
  needs?: number;
  sort?: { direction: 'ascending' | 'descending' | undefined; toggle(): void };
  cell(row: Row): ReactNode;
}

export function TableHead<Row>({ columns }: { columns: Column<Row>[] }) {
  return (
    <div className="table-head" role="row" aria-rowindex={1}>
      {columns.map(({ title, align, sort }) => (
        <div key={title} role="columnheader" data-align={align} aria-sort={sort?.direction}>
          {sort ? (
            <button type="button" className="row" onClick={sort.toggle}>
              {title}
              {sort.direction && (sort.direction === 'ascending' ? <ChevronUp /> : <ChevronDown />)}
            </button>
          ) : (
            title
          )}
        </div>
      ))}
    </div>
  );
}
