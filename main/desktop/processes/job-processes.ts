import { Utility } from './utility.ts';

/** Gives each job a process of its own. One is started ahead of need, so that a job does not wait for it to load. */
export class JobProcesses {
  readonly #stateFolder: string;
  readonly #running = new Map<string, Utility>();
  #spare: Utility | undefined;
  #closed = false;

  constructor(stateFolder: string) {
    this.#stateFolder = stateFolder;
  }

  get operationIds(): string[] {
    return [...this.#running.keys()];
  }

  warmUp(): void {
    if (this.#spare || this.#closed) return;
    const spare = new Utility('job');
    this.#spare = spare;
    void spare.ended.then(() => {
      if (this.#spare === spare) this.#spare = undefined;
    });
  }

  async run(operationId: string): Promise<void> {
    const job = this.#spare ?? new Utility('job');
    this.#spare = undefined;
    this.#running.set(operationId, job);
    job.send({ type: 'run', stateFolder: this.#stateFolder, operationId });
    await job.ended;
    this.#running.delete(operationId);
    // Not sooner: loading the next process would take a core from the job's first moments.
    this.warmUp();
  }

  killAll(): void {
    this.#closed = true;
    for (const job of [this.#spare, ...this.#running.values()]) job?.kill();
  }
}
