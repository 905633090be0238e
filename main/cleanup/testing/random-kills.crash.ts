// The long suite: npm run test:crash
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { buildCrashChild, crashRemoval } from './crashes.ts';
import { cleanupFixture } from './fixture.ts';

/** 200 in all. One seed can be run again by itself: npm run test:crash -- -t 'seed 3' */
const KILLS = 25;
const SEEDS = [1, 2, 3, 4, 5, 6, 7, 8];
const ACTIONS = ['run', 'undo', 'purge'];

const files = (count, nameOf) => Array.from({ length: count }, (_, index) => [nameOf(index), `content ${index}`]);
const TREE = Object.fromEntries([
  ...files(20, (index) => `file${index}`),
  ...files(600, (index) => `folder${index % 5}/${index % 30}/${index}`),
]);

test.each(SEEDS)(
  `SIGKILL at ${KILLS} random moments from seed %i loses nothing`,
  async (seed) => {
    await buildCrashChild();
    const fixture = await cleanupFixture(TREE);
    const lengthsMs = {};
    for (const action of ACTIONS) lengthsMs[action] = (await crashRemoval(fixture, TREE, action, {})).elapsedMs;

    let kills = 0;
    let halfDone = 0;
    // A moment that comes after the end kills nothing, and does not count.
    for (const thousandths of await fc.sample(fc.noBias(fc.nat(999)), { seed, numRuns: 10 * KILLS })) {
      const action = ACTIONS[kills % ACTIONS.length];
      const { killed, places, elapsedMs } = await crashRemoval(fixture, TREE, action, {
        killAfterMs: (lengthsMs[action] * thousandths) / 1000,
      });
      if (!killed) lengthsMs[action] = elapsedMs;
      if (new Set(places).size > 1) halfDone++;
      if (killed && ++kills === KILLS) break;
    }
    console.log(`${kills} kills, of which ${halfDone} left the action half done`);
    expect(kills).toBe(KILLS);
  },
  900_000,
);
