import { mkdirSync, mkdtempSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { launchApp } from '../../../e2e/support/launch.ts';
import { prepareWindow } from '../../setup/window.js';
import { targetTable } from '../report.ts';
import type { Options } from '../suite.ts';
import { generatedTree } from '../tree.ts';

/** About the least time in which a person reads the question. */
const READING_MS = 1500;

/** Runs in the page: from the click on Approve until the frame after the one that holds the first row. */
const TIME_TO_FIRST_ROWS = `new Promise((resolve) => {
  let clickedAt;
  addEventListener('click', (event) => (clickedAt = event.timeStamp), { capture: true, once: true });
  new MutationObserver((_, observer) => {
    if (!document.querySelector('[role=gridcell]')) return;
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - clickedAt)));
  }).observe(document.body, { childList: true, subtree: true });
})`;

export async function* window(options: Options): AsyncIterable<string> {
  const tree = realpathSync(options.tree ?? generatedTree());
  Object.assign(process.env, (await prepareWindow()).env);
  // The first run only warms the page cache.
  await approveToFirstRows(tree, options.scratch);
  const times: number[] = [];
  for (let run = 0; run < options.runs; run++) times.push(await approveToFirstRows(tree, options.scratch));
  times.sort((a, b) => a - b);
  const measured = times[Math.floor(times.length / 2)] ?? Number.NaN;

  yield '## Window';
  yield `A new state folder and a warm cache for each run, in milliseconds: ${times.map(Math.round).join(', ')}.`;
  yield targetTable([
    { name: 'Approve to first rows on screen, median', measured, unit: ' ms', required: 500, goal: 250 },
  ]);
}

async function approveToFirstRows(tree: string, parent: string): Promise<number> {
  const scratch = mkdtempSync(join(parent, 'window-'));
  const home = join(scratch, 'home');
  mkdirSync(home);
  const { electron, page } = await launchApp({ home, scratch, offer: tree });
  try {
    const approve = page.getByRole('button', { name: 'Approve and scan' });
    await approve.waitFor();
    await sleep(READING_MS);
    const [milliseconds] = await Promise.all([page.evaluate<number>(TIME_TO_FIRST_ROWS), approve.click()]);
    return milliseconds;
  } finally {
    await electron.close();
  }
}
