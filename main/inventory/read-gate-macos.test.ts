import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { DATALESS } from '../platform/macos/testing/simulated-calls.ts';
import { temporaryFolder, writeTree } from '../platform/testing/folders.ts';
import { readSmallFile } from './read-gate.ts';

const simulation = vi.hoisted(() => ({ items: {}, touched: [] }));

vi.mock('../platform/index.ts', async () => {
  const { createMacPlatform } = await import('../platform/macos/index.ts');
  const { simulatedCalls } = await import('../platform/macos/testing/simulated-calls.ts');
  const calls = simulatedCalls(simulation);
  simulation.touched = calls.touched;
  return { platform: createMacPlatform(() => calls) };
});

test('over simulated macOS calls, nothing dataless is read, nor anything inside it', () => {
  const folder = writeTree(temporaryFolder(), { local: 'text', film: 'text', 'album/a': 'text', evicted: 'text' });
  Object.assign(simulation.items, {
    [join(folder, 'film')]: { flags: DATALESS },
    [join(folder, 'album')]: { flags: DATALESS },
    [join(folder, 'evicted')]: { refusal: 11 },
  });
  expect(['local', 'film', 'album/a', 'evicted'].map((name) => readSmallFile(join(folder, name), 9))).toMatchObject([
    { outcome: 'read', value: Buffer.from('text') },
    { outcome: 'placeholder', hashStatus: 'DEFERRED' },
    { outcome: 'placeholder', hashStatus: 'DEFERRED' },
    { outcome: 'placeholder', hashStatus: 'UNAVAILABLE' },
  ]);
  expect(simulation.touched).toEqual([join(folder, 'local')]);
});
