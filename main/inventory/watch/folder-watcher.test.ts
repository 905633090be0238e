import { rmSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { du, testEngine } from '../../api/testing/engine.ts';
import { temporaryFolder, writeTree } from '../../platform/testing/folders.ts';

test('the watched folder follows the disk, and its ancestors keep their totals', async () => {
  const root = writeTree(temporaryFolder(), { 'shown/old/file': 'x', 'shown/stays/file': 'x' });
  const notify = vi.fn();
  const { scan, call, ls } = testEngine({ notify });
  await scan(root);
  await call('folder.watch', { path: `${root}/shown` });
  const shows = (names) =>
    vi.waitFor(async () => expect(Object.keys(await ls(`${root}/shown`)).sort()).toEqual(names), 20_000);
  writeTree(root, { 'shown/first': 'x' });
  await shows(['first', 'old', 'stays']);

  notify.mockClear();
  writeTree(`${root}/shown`, { 'new/deep/file': Buffer.alloc(100_000, 1) });
  rmSync(`${root}/shown/old`, { recursive: true });
  await shows(['first', 'new', 'stays']);
  await vi.waitFor(
    async () =>
      expect((await ls(root)).shown).toMatchObject({ allocatedBytes: du(`${root}/shown`), lowerBound: false }),
    20_000,
  );
  await vi.waitFor(() => expect(notify).toHaveBeenCalledWith({ type: 'catalog' }), 20_000);
});
