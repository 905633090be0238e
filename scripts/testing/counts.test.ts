import { expect, test } from 'vitest';
import { countPlaywright, countVitest, tally } from './counts.js';

const file = (status, ...tests) => ({ status, assertionResults: tests.map((status) => ({ status })) });

test('a unit test file that cannot be loaded counts as a failure', () => {
  const testResults = [file('passed', 'passed', 'skipped'), file('failed', 'passed', 'failed'), file('failed')];
  expect(countVitest({ testResults })).toEqual({ passed: 2, failed: 2, skipped: 1 });
});

test('a flaky journey, and an error outside any journey, count as failures', () => {
  const report = { stats: { expected: 5, unexpected: 1, flaky: 1, skipped: 2 }, errors: [{}] };
  expect(countPlaywright(report)).toEqual({ passed: 5, failed: 3, skipped: 2 });
});

test('a runner that fails without naming a test, or leaves no report, is never counted as clean', () => {
  const counts = { passed: 3, failed: 0, skipped: 0 };
  expect(
    tally([
      { exitCode: 0, counts },
      { exitCode: 1, counts },
    ]),
  ).toEqual({ passed: 6, failed: 1, skipped: 0 });
  expect(tally([{ exitCode: 0, counts: undefined }]).failed).toBe(1);
});
