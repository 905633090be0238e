import { visibleName } from '../../shared/names.ts';
import { padEnd, padStart, widest } from './width.ts';

export interface Column<Row> {
  title: string;
  cell(row: Row): string;
  /** Figures line up on the right. */
  figure?: boolean;
}

/** Put names in the last column, which is never padded or cut. A column with nothing in it is left out. */
export function table<Row>(rows: Row[], columns: Column<Row>[]): string[] {
  const filled = columns
    .map(({ title, cell, figure }) => ({ figure, cells: [title, ...rows.map((row) => visibleName(cell(row)))] }))
    .filter(({ cells }) => cells.some((text, line) => line > 0 && text !== ''));
  const padded = filled.map(({ figure, cells }, index) => {
    const width = index === filled.length - 1 && !figure ? 0 : widest(cells);
    return cells.map((text) => (figure ? padStart(text, width) : padEnd(text, width)));
  });
  return (padded[0] ?? []).map((_, line) => padded.map((cells) => cells[line]).join('  '));
}
