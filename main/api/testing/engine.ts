import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { startWalkerProcess } from '../../inventory/walk/start-walker.ts';
import { temporaryFolder } from '../../platform/testing/folders.ts';
import { openEngine } from '../engine.ts';

/** The real engine on a state folder of its own, with jobs in this process. It closes when the test ends. */
export function testEngine({ stateFolder = join(temporaryFolder(), 'state'), notify = undefined } = {}) {
  const warnings = [];
  const host = { startWalker: startWalkerProcess };
  const engine = openEngine({ stateFolder, host, notify, warn: (warning) => warnings.push(warning) });
  onTestFinished(engine.close);
  const { call } = engine;

  /** Calls an operation that starts a job, and gives the job once it is over. */
  async function job(name, input = {}) {
    const { operationId } = await call(name, input);
    await engine.ended(operationId);
    return call('jobs.get', { operationId });
  }

  /** Approves and scans the paths, or scans every root, and gives the result. */
  async function scan(...paths) {
    const { result, failure } = await job('scan.start', { paths, approve: true });
    if (failure) throw new Error(JSON.stringify(failure));
    return result;
  }

  /** A folder's entries by name. */
  async function ls(path) {
    const { entries } = await call('folder.list', { path, limit: 0 });
    return Object.fromEntries(entries.map((entry) => [entry.name, entry]));
  }

  return { ...engine, stateFolder, warnings, job, scan, ls };
}

/** What `du -sxB1` says of the paths together. */
export function du(...paths) {
  return Number.parseInt(
    execFileSync('du', ['-scxB1', ...paths], { encoding: 'utf8' })
      .trim()
      .split('\n')
      .at(-1),
    10,
  );
}
