import type { EditAction, Grounds, Lines, Removal, ReportKind } from '../../shared/model/reports.ts';
import type { Premise } from './patch.ts';
import type { Span } from './text/text.ts';

/** One version of a file. */
export interface Source {
  path: string;
  version: string;
}

/** What a check found, before the report has chosen, numbered and illustrated its findings. */
export interface Suspect {
  kind: ReportKind;
  path: string;
  lines: Lines | null;
  related?: string[];
  /** Tells it from others of its kind in the file, even after lines have moved. */
  identity?: string;
  /** Within a kind, the heavier come first. */
  weight?: number;
  grounds: Grounds;
  /** The passages to show, its own first. An edit is about that one. */
  quotes?: (Source & { span: Span })[];
  edit?: { action: EditAction; premises: Premise[] };
  removals?: Removal[];
}
