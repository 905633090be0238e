// Each timing runs in the page, from the input event until the frame after the one that holds the answer.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'playwright';
import { launchApp, type RunningApp, resize } from '../../e2e/support/launch.ts';

/** About the least time in which a person reads a question. */
const READING_MS = 1500;
/** Between one action and the next. */
const PAUSE_MS = 300;
const MOST_DEPTH = 4;

const HAS_ROWS = "document.querySelector('[role=gridcell]')";
const IS_ANSWERED = "document.querySelector('[aria-busy=false]')";
const IS_SCANNING = `document.querySelector('[aria-label="Scan progress"]')`;

const until = (page: Page, condition: string) =>
  page.evaluate(`new Promise(function look(resolve) { ${condition} ? resolve() : setTimeout(look, 10, resolve); })`);

export async function time(page: Page, event: string, isDone: string, action: () => Promise<void>): Promise<number> {
  await page.evaluate(`void (window.timing = new Promise((resolve) => {
    addEventListener('${event}', ({ timeStamp }) => {
      new MutationObserver((_, observer) => {
        if (!(${isDone})) return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - timeStamp)));
      }).observe(document.body, { attributes: true, childList: true, subtree: true });
    }, { capture: true, once: true });
  }))`);
  await action();
  return page.evaluate<number>('timing');
}

export async function withApp<Result>(scratch: string, use: (app: RunningApp) => Promise<Result>, offer?: string) {
  const home = join(scratch, 'home');
  mkdirSync(home, { recursive: true });
  const app = await launchApp({ home, scratch, offer });
  try {
    return await use(app);
  } finally {
    await app.electron.close();
  }
}

const show = (page: Page, name: string) =>
  page
    .getByRole('navigation', { name: 'Views and places' })
    .getByRole('button', { name: new RegExp(`^${name}`) })
    .first()
    .click();

/** From before the process starts, so it includes the driver's attaching to it. */
export function launch(scratch: string): Promise<number> {
  const startedAt = performance.now();
  return withApp(scratch, async ({ page }) => {
    await until(page, IS_ANSWERED);
    return performance.now() - startedAt;
  });
}

/** Walks into the largest folders, depth first. */
export async function openFolders(app: RunningApp, count: number): Promise<number[]> {
  const { page } = app;
  await resize(app, 1280, 800);
  await show(page, 'Explorer');
  await sleep(READING_MS);
  const times: number[] = [];
  async function descend(depth: number): Promise<void> {
    const folders = page.getByRole('row').filter({ has: page.locator('.lucide-folder') });
    const most = depth < MOST_DEPTH ? Math.min(3, await folders.count()) : 0;
    for (let index = 0; index < most && times.length < count; index++) {
      await folders.nth(index).click();
      await sleep(PAUSE_MS);
      times.push(await time(page, 'keydown', IS_ANSWERED, () => page.keyboard.press('Enter')));
      await descend(depth + 1);
      await sleep(PAUSE_MS);
      times.push(await time(page, 'keydown', IS_ANSWERED, () => page.keyboard.press('Backspace')));
    }
  }
  await descend(0);
  return times;
}

/** Opens a root's only folder, and sorts it in several ways, again and again. */
export async function openAndSort({ page }: RunningApp, root: string, rounds: number): Promise<number[]> {
  const times: number[] = [];
  for (let round = 0; round < rounds; round++) {
    await show(page, root);
    await page.locator('[aria-busy=false] [aria-rowcount="2"]').waitFor();
    await sleep(PAUSE_MS);
    times.push(await time(page, 'dblclick', IS_ANSWERED, () => page.getByRole('gridcell').first().dblclick()));
    for (const name of ['Name', 'Name', 'Modified', round % 2 ? 'On disk' : 'Name']) {
      const head = page.getByRole('columnheader').getByRole('button', { name });
      times.push(await time(page, 'click', IS_ANSWERED, () => head.click()));
    }
  }
  return times;
}

/** Each text arrives whole, as if pasted. The answer is the first rows, or that there are none. */
export async function search({ page }: RunningApp, texts: string[]): Promise<number[]> {
  await show(page, 'Search');
  const times: number[] = [];
  for (const text of texts) {
    await sleep(PAUSE_MS);
    times.push(await time(page, 'input', IS_ANSWERED, () => page.getByRole('searchbox').fill(text)));
  }
  return times;
}

/** A timer that is late was held up by a task, or by a wait for a core, so this is an upper bound. */
function watchForDelays(): { longest: number } {
  const seen = { longest: 0 };
  let last = performance.now();
  setInterval(() => {
    seen.longest = Math.max(seen.longest, performance.now() - last);
    last = performance.now();
  }, 4);
  return seen;
}

/** Approves a tree, watches its scan in the Explorer, and then takes the approval back. */
export function scan(scratch: string, tree: string): Promise<{ firstRows: number; longestTask: number }> {
  return withApp(
    scratch,
    async ({ page, electron }) => {
      const approve = page.getByRole('button', { name: 'Approve and scan' });
      await approve.waitFor();
      await sleep(READING_MS);
      const watches = [await page.evaluateHandle(watchForDelays), await electron.evaluateHandle(watchForDelays)];
      const firstRows = await time(page, 'click', HAS_ROWS, () => approve.click());
      await until(page, IS_SCANNING);
      await until(page, `!${IS_SCANNING}`);
      const delays = await Promise.all(watches.map((watch) => watch.jsonValue()));
      await page.evaluate(`stowage.request('roots.remove', ${JSON.stringify({ path: tree })})`);
      return { firstRows, longestTask: Math.max(...delays.map(({ longest }) => longest)) };
    },
    tree,
  );
}
