// The long suite: npm run test:crash
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { buildCrashChild, crashRemoval } from './crashes.ts';
import { cleanupFixture } from './fixture.ts';

const KILLS = 200;
const SEED = 6;
const ACTIONS = ['run', 'undo', 'purge'];

const files = (count, nameOf) => Array.from({ length: count }, (_, index) => [nameOf(index), `content ${index}`]);
const TREE = Object.fromEntries([
  ...files(20, (index) => `file${index}`),
  ...files(600, (index) => `folder${index % 5}/${index % 30}/${index}`),
]);

test(`SIGKILL at ${KILLS} seeded random moments loses nothing`, async () => {
  await buildCrashChild();
  const fixture = await cleanupFixture(TREE);
  const lengthsMs = {};
  for (const action of ACTIONS) lengthsMs[action] = (await crashRemoval(fixture, TREE, action, {})).elapsedMs;

  let kills = 0;
  let halfDone = 0;
  // A moment that comes after the end kills nothing, and does not count.
  for (const thousandths of fc.sample(fc.noBias(fc.nat(999)), { seed: SEED, numRuns: 10 * KILLS })) {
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
}, 3_600_000);
