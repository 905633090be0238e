import { mkdtempSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'vite';
import { beforeAll, describe, expect, test } from 'vitest';
import { contract, writeContractTree } from '../testing/contract.ts';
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
