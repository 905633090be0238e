import {
  type ReportCounts,
  type ReportKind,
  UNCHECKED_REASONS,
  type Unchecked,
  type UncheckedReason,
} from '../../shared/model/reports.ts';
import type { Refusal } from '../inventory/read-outcome.ts';

/** So many of each reason are listed. All are counted. */
const LISTED = 200;

export function reasonFor(refusal: Refusal): UncheckedReason {
  if (refusal.outcome === 'placeholder' || refusal.outcome === 'too-large') return refusal.outcome;
  return refusal.outcome === 'failed' && refusal.kind !== 'path-race' ? 'unreadable' : 'changed';
}

/** What a run did not check, and why. */
export class UncheckedList {
  readonly #byPath = new Map<string | null, Unchecked[]>();

  add(reason: UncheckedReason, path: string | null, kind: ReportKind | null = null): void {
    const here = this.#byPath.get(path) ?? [];
    if (here.some((known) => known.reason === reason && (known.kind === null || known.kind === kind))) return;
    this.#byPath.set(path, [...here, { reason, path, kind }]);
  }

  /** Whether a check passed over exactly this path, or with `null`, did not run. */
  has(path: string | null, kind: ReportKind): boolean {
    return this.#byPath.get(path)?.some((skipped) => (skipped.kind ?? kind) === kind) ?? false;
  }

  summary(): { listed: Unchecked[] } & Pick<ReportCounts, 'skipped' | 'skippedBy'> {
    const all = [...this.#byPath.values()].flat();
    const groups = Map.groupBy(all, ({ reason }) => reason);
    return {
      listed: UNCHECKED_REASONS.flatMap((reason) => groups.get(reason)?.slice(0, LISTED) ?? []),
      skipped: all.length,
      skippedBy: Object.fromEntries([...groups].map(([reason, { length }]) => [reason, length])),
    };
  }
}
