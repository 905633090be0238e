import { mkdtempSync, realpathSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'vite';
import { beforeAll, describe, expect, test } from 'vitest';
import { entryPoint } from '../entry-point.ts';
import { contract, writeContractTree } from '../testing/contract.ts';
import { temporaryFolder, writeTree } from '../testing/folders.ts';
import { runUnderWine, winePath } from '../testing/wine.ts';
import { userFs } from '../user-fs.ts';
import { windowsChecks } from './testing/checks.ts';

const checkout = join(import.meta.dirname, '../../..');

describe('under Wine, the Windows back end', () => {
  let failures: Record<string, string | null>;

  beforeAll(async () => {
    // Inside the checkout, where the bundle can find koffi.
    const outDir = join(checkout, 'test-results', 'wine');
    await build({
      configFile: false,
      logLevel: 'warn',
      build: {
        ssr: join(import.meta.dirname, 'testing/run-checks.ts'),
        target: 'node22',
        outDir,
        rolldownOptions: { output: { format: 'cjs', entryFileNames: '[name].cjs' } },
      },
    });
    const folder = realpathSync(mkdtempSync(join(tmpdir(), 'stowage-')));
    try {
      const { stdout, stderr } = runUnderWine(join(outDir, 'run-checks.cjs'), [winePath(writeContractTree(folder))]);
      expect(stderr).toBe('');
      failures = JSON.parse(stdout);
    } finally {
      userFs().rmSync(folder, { recursive: true });
    }
  });

  test.each(Object.keys({ ...contract, ...windowsChecks }))('%s', (name) => {
    expect(failures[name]).toBeNull();
  });
});

describe('under Wine, the command line', () => {
  function stowage(state: string, ...args: string[]) {
    const { status, stdout, stderr } = runUnderWine(entryPoint('cli'), [
      ...args,
      '--format',
      'json',
      '--state-dir',
      winePath(state),
    ]);
    expect({ status, stderr }, stdout).toEqual({ status: 0, stderr: '' });
    return JSON.parse(stdout).data;
  }

  test('scans a tree and lists it', () => {
    const state = join(temporaryFolder(), 'state');
    const deep = `${'d'.repeat(100)}/`.repeat(4);
    const root = writeTree(temporaryFolder(), {
      'größe/a.bin': Buffer.alloc(70_000, 1),
      [`${deep}b`]: 'text',
      c: '12',
    });
    symlinkSync('größe', join(root, 'link'));

    const { totals, coverage } = stowage(state, 'scan', winePath(root));
    expect(totals).toMatchObject({ files: 4, directories: 6, logicalBytes: 70_006 });
    expect(coverage.complete).toBe(true);
    expect(stowage(state, 'ls', winePath(join(root, 'GRÖßE'))).entries).toMatchObject([
      { name: 'a.bin', path: winePath(join(root, 'größe/a.bin')), logicalBytes: 70_000, cloudState: 'NOT_CLOUD' },
    ]);
  });

  test('discovers the home folder and the drives', () => {
    expect(stowage(temporaryFolder(), 'roots', 'discover').roots).toMatchObject([
      { path: expect.stringMatching(/^C:\\users\\/), kind: 'home', approved: false },
      { path: 'C:\\', kind: 'disk', capacity: { totalBytes: expect.any(Number) } },
      { path: 'Z:\\', kind: 'external' },
    ]);
  });
});
