import { existsSync, mkdirSync, mkdtempSync, readdirSync, realpathSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { RunningApp } from '../../../e2e/support/launch.ts';
import { approveAndScan, button, folderList, region, rowsOf, showView } from '../../../e2e/support/steps.ts';
import { capture, SetupError } from '../../setup/commands.js';
import { prepareWindow } from '../../setup/window.js';
import { type CommandLine, outputOf, stowage } from '../programs.ts';
import { summarize } from '../race.ts';
import { targetTable } from '../report.ts';
import type { Options } from '../suite.ts';
import { withApp } from '../window-timings.ts';

const FOLDER_FILES = 100_000;
const SEPARATE_FILES = 5000;
const FILES_PER_FOLDER = 10;
const CONTENT = Buffer.alloc(1000, 1);

/** Small files, ten to a folder and four levels deep, much as a dependency tree is. */
function writeFiles(top: string, count: number): string[] {
  const paths = Array.from({ length: count }, (_, index) => {
    const folder = join(top, ...String(Math.floor(index / FILES_PER_FOLDER)).padStart(4, '0'));
    if (index % FILES_PER_FOLDER === 0) mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, `file-${index}`), CONTENT);
    return join(folder, `file-${index}`);
  });
  capture('sync', []);
  return paths;
}

function timed(command: CommandLine): { seconds: number; output: string } {
  const began = performance.now();
  const output = outputOf(command);
  return { seconds: (performance.now() - began) / 1000, output };
}

/** A home of its own, which holds the files, the state and the trash, and is the one root. */
function sandbox(scratch: string) {
  const home = realpathSync(mkdtempSync(join(scratch, 'home-')));
  const variables = [`HOME=${home}`, `XDG_DATA_HOME=${home}/data`, `STOWAGE_STATE_DIR=${home}/state`];
  function run(...args: string[]) {
    const { seconds, output } = timed(['env', ...variables, ...stowage(...args, '--format', 'json')]);
    return { seconds, data: JSON.parse(output).data };
  }
  function planAndRun(paths: string[]) {
    run('scan', home);
    const plan = run('plan', 'create', ...paths);
    const { planId, digest } = plan.data;
    const moved = run('plan', 'run', planId, '--approve', digest);
    if (paths.some((path) => existsSync(path))) throw new SetupError('The plan left some of its items in place.');
    return { planId, seconds: plan.seconds + moved.seconds };
  }
  function purge(planId: string): number {
    const { digest } = run('plan', 'purge', planId).data;
    capture('sync', []);
    const { seconds } = run('plan', 'purge', planId, '--approve', digest);
    if (readdirSync(join(home, 'data/Trash/files')).length > 0) throw new SetupError('The purge left something.');
    return seconds;
  }
  return { home, planAndRun, purge };
}

/** Runs in the page. Tasks under 50 ms are not reported at all, so the gaps between timer ticks are measured. */
const WATCH_PAUSES = `{
  let last = performance.now();
  window.longestPause = 0;
  setInterval(() => {
    longestPause = Math.max(longestPause, performance.now() - last);
    last = performance.now();
  }, 4);
}`;

/** The renderer's longest pause, in milliseconds, from the review of many files to their purge. */
async function longestPause(parent: string): Promise<number> {
  const scratch = realpathSync(mkdtempSync(join(parent, 'window-')));
  const home = join(scratch, 'home');
  mkdirSync(home);
  for (let index = 0; index < SEPARATE_FILES; index++) writeFileSync(join(home, `file-${index}`), CONTENT);
  Object.assign(process.env, (await prepareWindow()).env);
  async function cleanUp({ page }: RunningApp): Promise<number> {
    await approveAndScan(page);
    await showView(page, 'Explorer');
    await rowsOf(folderList(page)).first().click();
    await page.keyboard.press('Control+a');
    await region(page, 'Selection').getByText('5,000 items').waitFor();
    await button(region(page, 'Selection'), 'Add to review').click();
    await page.evaluate(WATCH_PAUSES);
    for (const name of ['Review…', 'Move 5,000 items', 'Delete for good', 'Close']) {
      // By text, since a search by role is itself a long task.
      await page.locator(`button:has-text("${name}")`).click();
    }
    if (readdirSync(home).length > 0) throw new SetupError('The window left some files in place.');
    return page.evaluate<number>('longestPause');
  }
  return withApp(scratch, cleanUp, home);
}

export async function* cleanup({ runs, scratch }: Options): AsyncIterable<string> {
  const times: Record<'folder' | 'files' | 'purge' | 'rm', number[]> = { folder: [], files: [], purge: [], rm: [] };
  for (let round = 0; round < runs; round++) {
    const { home, planAndRun, purge } = sandbox(scratch);
    const folder = join(home, 'folder');
    writeFiles(folder, FOLDER_FILES);
    const moved = planAndRun([folder]);
    times.folder.push(moved.seconds);
    times.purge.push(purge(moved.planId));
    writeFiles(folder, FOLDER_FILES);
    times.rm.push(timed(['rm', '-rf', folder]).seconds);
    times.files.push(planAndRun(writeFiles(join(home, 'files'), SEPARATE_FILES)).seconds);
  }
  const median = (name: keyof typeof times) => summarize(times[name]).median;
  yield '## Cleanup';
  yield `Whole processes, warm cache, medians of ${runs} runs. The purge took ${median('purge').toFixed(2)} s, and \`rm -rf\` ${median('rm').toFixed(2)} s.`;
  yield targetTable([
    { name: 'Plan and run, one folder of 100,000 files', measured: median('folder'), unit: ' s', required: 2, goal: 1 },
    { name: 'Plan and run, 5,000 separate files', measured: median('files'), unit: ' s', required: 10, goal: 5 },
    {
      name: 'Purge of that folder, speed against `rm -rf`',
      measured: median('rm') / median('purge'),
      unit: '×',
      required: 1,
      goal: 1.5,
    },
  ]);
  yield `In the window, from the review of 5,000 files to their purge, the longest pause was ${Math.round(await longestPause(scratch))} ms.`;
}
