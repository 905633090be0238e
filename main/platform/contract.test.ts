import { mkdtempSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { beforeAll, describe, test } from 'vitest';
import { createLister } from './create-lister.ts';
import { platform } from './index.ts';
import { createMacPlatform } from './macos/index.ts';
import { createMacLister } from './macos/lister.ts';
import { simulatedCalls } from './macos/testing/simulated-calls.ts';
import { contract, linkContract, writeContractTree } from './testing/contract.ts';
import { userFs } from './user-fs.ts';

const simulated = simulatedCalls();

describe.each([
  ['this system’s back end', platform, createLister()],
  ['over simulated calls, the macOS back end', createMacPlatform(() => simulated), createMacLister(simulated)],
])('%s', (_, platform, lister) => {
  let folder: string;

  beforeAll(() => {
    folder = writeContractTree(realpathSync(mkdtempSync(join(tmpdir(), 'stowage-'))));
    return () => userFs().rmSync(folder, { recursive: true });
  });

  test.each(Object.entries({ ...contract, ...linkContract }))('%s', (_, check) => check({ platform, lister, folder }));
});
