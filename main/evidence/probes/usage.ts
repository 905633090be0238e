import {
  type Correlation,
  mapOutcome,
  observed,
  type ProbeOutcome,
  type ProcessUse,
} from '../../../shared/model/evidence.ts';
import { type ProcessSnapshot, snapshotProcesses } from '../../platform/processes.ts';
import { PathIndex } from '../path-index.ts';
import type { Match } from '../rules/rule.ts';

type Use = ProcessUse & { path: string };
export type Usage = Pick<Correlation, 'openByProcess' | 'processWorkingFolder' | 'toolLiveness'>;

/** On the command line we have a channel to our launcher, which shares our working folder and is new each time. */
const isOurs = (pid: number): boolean => pid === process.pid || (process.send !== undefined && pid === process.ppid);

/** One for each process. Running from something says more than having it open. */
function distinct(uses: ProcessUse[]): ProcessUse[] {
  const ranked = uses.toSorted((a, b) => +(a.how === 'running') - +(b.how === 'running'));
  return [...new Map(ranked.map(({ process, pid, how }) => [pid, { process, pid, how }])).values()];
}

/** One snapshot of the processes, which answers for any number of items. */
export class UsageProbe {
  readonly takenAt: number;
  readonly hidden: number | null;
  readonly #snapshot: ProbeOutcome<ProcessSnapshot>;
  readonly #uses: PathIndex<Use>;
  /** Stowage's launcher, and whatever started that. */
  readonly #starters = new Set<number>();

  static async take(signal: AbortSignal): Promise<UsageProbe> {
    return new UsageProbe(Date.now(), await snapshotProcesses(signal));
  }

  private constructor(takenAt: number, snapshot: ProbeOutcome<ProcessSnapshot>) {
    this.takenAt = takenAt;
    this.#snapshot = snapshot;
    this.hidden = snapshot.status === 'observed' ? snapshot.value.hidden : null;
    const all = snapshot.status === 'observed' ? snapshot.value.processes : [];
    const others = all.filter(({ pid }) => !isOurs(pid));
    this.#uses = new PathIndex(
      others.flatMap(({ pid, name, uses }) => uses.map((use) => ({ ...use, pid, process: name }))),
    );
    const parents = new Map(all.map(({ pid, parent }) => [pid, parent]));
    for (let pid: number | undefined = process.ppid; pid && !this.#starters.has(pid); pid = parents.get(pid))
      this.#starters.add(pid);
  }

  get asksByFile(): boolean {
    return this.#snapshot.status === 'observed' && this.#snapshot.value.holdersOf !== undefined;
  }

  /** For each item, who holds any of its files, where the snapshot itself does not say. */
  async holdersOf(groups: string[][]): Promise<ProbeOutcome<ProcessUse[]>[]> {
    const answers = this.#snapshot.status === 'observed' ? await this.#snapshot.value.holdersOf?.(groups) : undefined;
    return (answers ?? []).map((answer) =>
      mapOutcome(answer, (holders) =>
        holders.flatMap(({ pid, name }): ProcessUse[] =>
          pid === process.pid ? [] : [{ pid, process: name, how: 'open' }],
        ),
      ),
    );
  }

  /** `routes` are the paths that lead to the item. */
  look(routes: string[], match: Match | undefined, holders: ProbeOutcome<ProcessUse[]> = observed([])): Partial<Usage> {
    const snapshot = this.#snapshot;
    const uses = routes.flatMap((path) => this.#uses.within(path));
    const isWorking = ({ how }: Use) => how === 'working-folder';
    const open = mapOutcome(holders, (more) => distinct([...more, ...uses.filter((use) => !isWorking(use))]));
    const daemon = match?.daemon;
    return {
      openByProcess: snapshot.status === 'observed' ? open : snapshot,
      processWorkingFolder: mapOutcome(snapshot, () =>
        distinct([...this.#runnersOf(match), ...uses.filter(isWorking)]),
      ),
      ...(daemon && {
        toolLiveness: mapOutcome(snapshot, ({ processes }) => {
          const named = processes.filter(({ name }) => daemon.names?.test(name)).map(({ name }) => name);
          const holding = daemon.holds ? this.#uses.within(daemon.holds).filter(({ how }) => how === 'open') : [];
          return [...new Set([...named, ...holding.map((use) => use.process)])];
        }),
      }),
    };
  }

  /** A server loads its modules and closes them, so only its working folder gives it away. */
  #runnersOf(match: Match | undefined): ProcessUse[] {
    const runners = match?.rule.runners;
    if (!runners || !match.project) return [];
    return this.#uses
      .within(match.project.path)
      .filter(
        ({ how, pid, process }) => how === 'working-folder' && runners.test(process) && !this.#starters.has(pid ?? 0),
      )
      .map((use) => ({ ...use, how: 'in-project' }));
  }
}
