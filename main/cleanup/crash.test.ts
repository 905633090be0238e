import { beforeAll, expect, test } from 'vitest';
import { buildCrashChild, crashEdit, crashRemoval } from './testing/crashes.ts';
import { cleanupFixture } from './testing/fixture.ts';

const TREE = { file: 'one', 'folder/first': 'two', 'folder/inner/second': 'three' };

beforeAll(async () => void (await buildCrashChild()));

/** Kills one step later each time, until the action gets to its end. Gives the states that the kills left. */
async function atEveryStep(round) {
  const states = new Set();
  for (let killAt = 1; ; killAt++) {
    const { killed, places } = await round({ killAt });
    if (!killed) return [...states];
    states.add(places.join());
  }
}

test.each([
  ['run', ['original,original', 'trash,original', 'trash,trash']],
  ['undo', ['trash,trash', 'original,trash', 'original,original']],
  ['purge', ['trash,trash', 'gone,trash', 'gone,trash-in-part', 'gone,gone']],
])(
  'SIGKILL at every step of %s leaves each item in one place, which the audit then names',
  async (action, states) => {
    const fixture = await cleanupFixture(TREE);
    expect(await atEveryStep((moment) => crashRemoval(fixture, TREE, action, moment))).toEqual(states);
  },
  300_000,
);

test.each([
  ['edit', ['original', 'edited']],
  ['undo', ['edited', 'original']],
])(
  'SIGKILL at every step of an edit’s %s leaves one whole version, and the original safe',
  async (action, states) => {
    const fixture = await cleanupFixture({ note: 'original' });
    expect(await atEveryStep((moment) => crashEdit(fixture, action, moment))).toEqual(states);
  },
  300_000,
);
