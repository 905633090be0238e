import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { capture, say } from '../setup/commands.js';
import { timeProcess } from './measure.ts';
import type { CommandLine } from './programs.ts';
import type { Cache, Options } from './suite.ts';

export interface Contender {
  name: string;
  /** `fresh` is an empty folder for what this one run writes. */
  command(fresh: string): CommandLine;
  /** Sets of further flags that do the same work. Each is tried once, and the fastest runs the race. */
  tunings?: string[][];
}

export interface Result {
  name: string;
  tuning: string[];
  median: number;
  fastest: number;
  slowest: number;
}

/** Times the contenders in turns, so that a slow spell of the machine falls on all of them. */
export async function race(
  contenders: Contender[],
  cache: Cache,
  { runs, scratch }: Pick<Options, 'runs' | 'scratch'>,
): Promise<Result[]> {
  async function time(contender: Contender, tuning: string[]): Promise<number> {
    const fresh = mkdtempSync(join(scratch, 'run-'));
    // Otherwise this run would pay for writing out what the last one left behind.
    capture('sync', []);
    if (cache === 'cold') writeFileSync('/proc/sys/vm/drop_caches', '3');
    const seconds = await timeProcess([...contender.command(fresh), ...tuning]);
    rmSync(fresh, { recursive: true });
    return seconds;
  }

  say(`Preparing the ${cache} runs…`);
  const lanes = [];
  for (const contender of contenders) {
    if (cache === 'warm') await time(contender, []);
    let best = { tuning: [] as string[], seconds: Number.POSITIVE_INFINITY };
    for (const tuning of contender.tunings ?? []) {
      const seconds = await time(contender, tuning);
      if (seconds < best.seconds) best = { tuning, seconds };
    }
    lanes.push({ contender, tuning: best.tuning, samples: [] as number[] });
  }

  for (let round = 0; round < runs; round++) {
    say(`Round ${round + 1} of ${runs}…`);
    const first = round % lanes.length;
    for (const { contender, tuning, samples } of [...lanes.slice(first), ...lanes.slice(0, first)]) {
      samples.push(await time(contender, tuning));
    }
  }
  return lanes.map(({ contender, tuning, samples }) => ({ name: contender.name, tuning, ...summarize(samples) }));
}

export function summarize(samples: number[]): Pick<Result, 'median' | 'fastest' | 'slowest'> {
  const sorted = samples.toSorted((a, b) => a - b);
  const middle = sorted.slice(Math.floor((sorted.length - 1) / 2), Math.floor(sorted.length / 2) + 1);
  return {
    median: middle.reduce((sum, seconds) => sum + seconds) / middle.length,
    fastest: Math.min(...samples),
    slowest: Math.max(...samples),
  };
}
