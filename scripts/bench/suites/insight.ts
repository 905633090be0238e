import { mkdtempSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { type RunningApp, stateFolderIn } from '../../../e2e/support/launch.ts';
import { showView } from '../../../e2e/support/steps.ts';
import { SetupError } from '../../setup/commands.js';
import { prepareWindow } from '../../setup/window.js';
import { addCopies } from '../catalogs.ts';
import { peakMemory, timeProcess } from '../measure.ts';
import { outputOf, stowage } from '../programs.ts';
import { table, targetTable } from '../report.ts';
import type { Options } from '../suite.ts';
import { generatedTree } from '../tree.ts';
import { time, withApp } from '../window-timings.ts';

const OPENINGS = 20;
const SIZES = [
  { name: '1 million', entries: 1e6, required: 200 },
  { name: '10 million', entries: 1e7, required: 500 },
];

const HAS_ALL_PANELS =
  "document.querySelectorAll('.overview-figures').length >= 3 && document.querySelector('.overview-more')";

const dataOf = (state: string, ...args: string[]) =>
  JSON.parse(outputOf(stowage(...args, '--format', 'json', '--state-dir', state))).data;

export async function* insight({ tree, scratch }: Options): AsyncIterable<string> {
  const scanned = mkdtempSync(join(scratch, 'scanned-'));
  const { totals } = dataOf(scanned, 'scan', realpathSync(tree ?? generatedTree()));
  yield* overviews(scanned, scratch);
  yield* transfers(scanned, totals, scratch);
}

async function* overviews(scanned: string, parent: string): AsyncIterable<string> {
  Object.assign(process.env, (await prepareWindow()).env);
  yield '## Overview';
  const targets = [];
  for (const { name, entries, required } of SIZES) {
    const scratch = mkdtempSync(join(parent, 'overview-'));
    const state = stateFolderIn(scratch);
    addCopies(state, scanned, entries);
    const summing = await timeProcess(stowage('analytics', '--state-dir', state));
    const { totals, byType, folderBytes } = dataOf(state, 'analytics');
    const sum = byType.reduce((all: number, row: { allocatedBytes: number }) => all + row.allocatedBytes, folderBytes);
    if (sum !== totals.allocatedBytes) throw new SetupError(`The types add up to ${sum} of ${totals.allocatedBytes}.`);
    const times = await withApp(scratch, openings);
    yield `${totals.files + totals.directories} entries. The first \`analytics\`, which sums them, took ${summing.toFixed(1)} s. Openings, in milliseconds: ${times.map(Math.round).join(', ')}.`;
    const measured = times.sort((a, b) => a - b)[Math.ceil(0.95 * OPENINGS) - 1] ?? Number.NaN;
    targets.push({ name: `Overview, ${name}, 95th percentile`, measured, unit: ' ms', required, goal: required / 2 });
  }
  yield targetTable(targets);
}

async function openings({ page }: RunningApp): Promise<number[]> {
  const times: number[] = [];
  for (let opening = 0; opening < OPENINGS; opening++) {
    await showView(page, 'Activity');
    // A write, so that no answer is remembered from the opening before.
    await page.evaluate(`stowage.request('exclusions.set', { pattern: 'none-${opening}' })`);
    times.push(await time(page, 'click', HAS_ALL_PANELS, () => showView(page, 'Overview')));
  }
  return times;
}

async function* transfers(scanned: string, totals: { allocatedBytes: number }, scratch: string): AsyncIterable<string> {
  const rows: string[][] = [];
  async function measure(name: string, file: string, state: string, ...args: string[]) {
    const command = stowage(...args, file, '--state-dir', state);
    const startedAt = performance.now();
    const peak = await peakMemory(command);
    const seconds = (performance.now() - startedAt) / 1000;
    rows.push([name, (statSync(file).size / 1e6).toFixed(0), seconds.toFixed(1), (peak / 1e6).toFixed(0)]);
  }
  for (const as of ['stowage', 'ncdu', 'csv']) {
    const [file, state] = [join(scratch, as), join(scratch, `${as}-state`)];
    await measure(`Export as ${as}`, file, scanned, 'export', '--as', as, '--output');
    if (as === 'csv') continue;
    await measure(`Import of ${as}`, file, state, 'import');
    const [{ allocatedBytes }] = dataOf(state, 'imports').imports;
    if (allocatedBytes !== totals.allocatedBytes)
      throw new SetupError(`${as} lost bytes on its way: ${allocatedBytes}.`);
  }
  yield '## Import and export';
  yield table(['Command', 'File (MB)', 'Seconds', 'Peak memory (MB)'], rows);
}
