import type { EvaluationProgress } from '../../shared/model/reports.ts';
import type { Store } from '../catalog/store.ts';
import { Machine } from '../evidence/machine.ts';
import { type ApprovedRoot, readRoots } from '../inventory/approved-roots.ts';
import type { JobContext } from '../inventory/job-context.ts';
import { ReadGate } from '../inventory/read-gate.ts';
import { pacer } from '../platform/pace.ts';
import { LARGEST_TEXT } from './examine.ts';
import { versionOf } from './patch.ts';
import type { Source, Suspect } from './suspect.ts';
import { Quotable } from './text/quote.ts';
import { reasonFor, UncheckedList } from './unchecked.ts';

/** What the checks of one run share: their way to the files, and what they have found and passed over. */
export class Inquiry {
  readonly store: Store;
  readonly signal: AbortSignal;
  readonly pace: () => Promise<void>;
  readonly roots: ApprovedRoot[];
  readonly machine = new Machine();
  readonly gate = new ReadGate();
  readonly suspects: Suspect[] = [];
  readonly unchecked = new UncheckedList();
  filesChecked = 0;
  filesRead = 0;
  /** Answers once the duplicate check has run. */
  hasCopy: (path: string) => boolean = () => false;
  readonly #progress: (progress: EvaluationProgress) => void;
  #last: Quotable | undefined;

  constructor({ store, signal, progress }: JobContext<'reports.evaluate'>) {
    this.store = store;
    this.signal = signal;
    this.pace = pacer(signal);
    this.roots = readRoots(store);
    this.#progress = progress;
  }

  progress(stage: EvaluationProgress['stage']): void {
    this.#progress({ stage, files: this.filesChecked });
  }

  /** Reads a file again for its words. `null`, and noted, unless it is still that version. */
  open({ path, version }: Source): Quotable | null {
    if (this.#last?.path === path) return this.#last;
    const read = this.gate.readWhole(path, LARGEST_TEXT);
    if (read.outcome !== 'read' || versionOf(read.status) !== version) {
      this.unchecked.add(read.outcome === 'read' ? 'changed' : reasonFor(read), path);
      return null;
    }
    this.#last = new Quotable(path, read.value);
    return this.#last;
  }
}
