export type Cache = 'warm' | 'cold';

export interface Options {
  /** The folder to measure on. A suite builds its own when none is given. */
  tree: string | undefined;
  runs: number;
  caches: Cache[];
  /** The peers to time. All of them when undefined. */
  only: string[] | undefined;
  /** An empty folder on a real disk, removed afterwards. */
  scratch: string;
}

/** Checks that Stowage's answer is right, measures, and yields its report as blocks of Markdown. */
export type Suite = (options: Options) => AsyncIterable<string>;
