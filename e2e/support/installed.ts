import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { promisify } from 'node:util';
import { chromium, type Page } from 'playwright';
import { expect } from 'playwright/test';

export const run = promisify(execFile);

/**
 * Does something in the window of a program that Playwright cannot launch itself: an app whose fuses refuse Node's
 * inspector, or a command that opens one. Chromium has to be given `--remote-debugging-port=0`.
 */
export async function inWindowOf(
  command: { program: string; args: string[]; env: NodeJS.ProcessEnv; cwd: string },
  visit: (page: Page) => Promise<void>,
): Promise<void> {
  const { program, args, env, cwd } = command;
  const child = spawn(program, args, { env, cwd, stdio: ['ignore', 'ignore', 'pipe'] });
  const exit = once(child, 'exit');
  try {
    const browser = await chromium.connectOverCDP(await debuggingAddress(child));
    const pages = () => browser.contexts().flatMap((context) => context.pages());
    await expect.poll(() => pages().length).toBe(1);
    const [page] = pages() as [Page];
    const errors: string[] = [];
    page.on('pageerror', (error) => errors.push(error.message));
    await visit(page);
    expect(errors).toEqual([]);
    await page.close();
    expect(await exit).toEqual([0, null]);
  } finally {
    child.kill();
    await exit;
  }
}

function debuggingAddress(child: ChildProcess): Promise<string> {
  let said = '';
  return new Promise((resolve, reject) => {
    child.stderr?.on('data', (chunk) => {
      said += chunk;
      const address = /DevTools listening on (ws:\S+)\s/.exec(said)?.[1];
      if (address) resolve(address);
    });
    child.on('close', () => reject(new Error(`No window opened:\n${said}`)));
  });
}
