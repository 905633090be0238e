/** @typedef {{ passed: number, failed: number, skipped: number }} Counts */

/**
 * @param {{ testResults: { status: string, assertionResults: { status: string }[] }[] }} report
 * @returns {Counts}
 */
export function countVitest({ testResults }) {
  const statuses = testResults.flatMap((file) => {
    const ofTests = file.assertionResults.map(({ status }) => status);
    // A file that cannot be loaded, or whose hook throws, fails without any of its tests failing.
    return file.status === 'failed' && !ofTests.includes('failed') ? [...ofTests, 'failed'] : ofTests;
  });
  const passed = statuses.filter((status) => status === 'passed').length;
  const failed = statuses.filter((status) => status === 'failed').length;
  return { passed, failed, skipped: statuses.length - passed - failed };
}

/**
 * @param {{ stats: { expected: number, unexpected: number, flaky: number, skipped: number }, errors: unknown[] }} report
 * @returns {Counts}
 */
export function countPlaywright({ stats, errors }) {
  return { passed: stats.expected, failed: stats.unexpected + stats.flaky + errors.length, skipped: stats.skipped };
}

/**
 * Adds up the runs. One that went wrong without naming a test counts as one failure.
 * @param {{ exitCode: number, counts: Counts | undefined }[]} runs
 */
export function tally(runs) {
  const total = { passed: 0, failed: 0, skipped: 0 };
  for (const { exitCode, counts } of runs) {
    total.passed += counts?.passed ?? 0;
    total.failed += Math.max(counts?.failed ?? 1, exitCode === 0 ? 0 : 1);
    total.skipped += counts?.skipped ?? 0;
  }
  return total;
}
