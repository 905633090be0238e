import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { temporaryFolder, writeTree } from '../../platform/testing/folders.ts';
import { testCli, UNPRIVILEGED } from '../testing/stowage.ts';

test('search, largest and ls take filters as people type them, and say what was not read', async () => {
  const tree = { 'a/film.mp4': Buffer.alloc(2e6, 1), 'a/film\x1b[2J.txt': 'x', 'shut/film.mov': '' };
  const root = writeTree(temporaryFolder(), tree);
  chmodSync(join(root, 'shut'), 0);
  const { json, run } = testCli({ prefix: UNPRIVILEGED });
  await run('scan', root);
  const film = { name: 'film.mp4', path: join(root, 'a/film.mp4'), logicalBytes: 2e6, cloudState: 'NOT_CLOUD' };

  const [found, largest, listed, human, badSize, badType] = await Promise.all([
    json('search', 'FILM', '--min-size', '1,5 MB', '--cloud', 'not-cloud,cloud-only'),
    json('largest', join(root, 'a'), '--type', 'video', '--newer-than', '2 days'),
    json('ls', root, '--type', 'document'),
    run('search', 'film*'),
    run('largest', '--min-size', 'huge'),
    run('search', 'film', '--type', 'films'),
  ]);
  expect(found).toMatchObject({ code: 3, status: 'partial', data: { total: 1, complete: false, entries: [film] } });
  expect(largest).toMatchObject({ code: 0, kind: 'largest.result', data: { entries: [film], next: null } });
  expect(listed.data.entries).toMatchObject([{ name: 'a', matching: { files: 1 } }]);
  expect(human.stdout).toMatch(/film\.mp4\n.*film\\x1b\[2J\.txt\n2 matches\..*\nNot everything here has been read/);
  expect(badSize).toMatchObject({ code: 2, stderr: expect.stringContaining('“huge” is not a size') });
  expect(badType).toMatchObject({ code: 2, stderr: expect.stringContaining('video, image') });
});
