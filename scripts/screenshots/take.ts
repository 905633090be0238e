// Usage: node scripts/screenshots.js [FOLDER]
// Retakes docs/images. Given a folder, it puts every scene there instead, light, dark and Chinese, in two sizes.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { launchApp, resize } from '../../e2e/support/launch.ts';
import { approveAndScan, button, rescan, runJob, showView, sidebar } from '../../e2e/support/steps.ts';
import { root } from '../setup/places.cjs';
import { CHANGES, HOME, lockSomeFolders, mountDemoDisks } from './demo-disks.ts';

const IN_THE_DOCS = [
  'overview',
  'explorer',
  'explorer-dark',
  'findings',
  'duplicates',
  'reports',
  'review',
  'palette-zh',
  'settings',
];
const DOCS_SIZE = [1280, 800] as const;
const REVIEW_SIZES = [
  [1024, 700],
  [1920, 1080],
] as const;
/** For queries, layout and the canvas to follow a change. */
const SETTLE_MS = 400;

const [reviewFolder] = process.argv.slice(2);
const scratch = mkdtempSync(join(tmpdir(), 'stowage-screenshots-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));
mountDemoDisks(scratch);
const switches = ['--disable-lcd-text'];
const app = await launchApp({ home: HOME, scratch, unprivileged: true, switches });
const { page } = app;

const LOOKS = [
  { ending: '', colorScheme: 'light', language: 'en' },
  { ending: '-dark', colorScheme: 'dark', language: 'en' },
  { ending: '-zh', colorScheme: 'light', language: 'zh-CN' },
] as const;

async function speak(language: string): Promise<void> {
  await page.evaluate(`stowage.request('settings.set', { language: '${language}' })`);
  await page.locator(`html[lang="${language}"]`).waitFor();
}

async function take(scene: string, pose?: () => Promise<unknown>): Promise<void> {
  for (const { ending, colorScheme, language } of LOOKS) {
    const name = scene + ending;
    if (!reviewFolder && !IN_THE_DOCS.includes(name)) continue;
    await speak(language);
    await page.emulateMedia({ colorScheme });
    for (const [width, height] of reviewFolder ? REVIEW_SIZES : [DOCS_SIZE]) {
      await resize(app, width, height);
      await page.mouse.move(0, 0);
      await pose?.();
      await page.waitForTimeout(SETTLE_MS);
      const path = reviewFolder
        ? resolve(reviewFolder, `${name}-${width}.png`)
        : join(root, 'docs/images', `${name}.png`);
      await page.screenshot({ path });
    }
  }
  await speak('en');
}

const chooseHomeDrive = () => page.getByRole('main').getByText('demo', { exact: true }).first().click();
const clickRow = (text: string) => () => page.getByRole('row').filter({ hasText: text }).last().click();

try {
  const home = page.getByRole('button', { name: 'Home folder' });
  await home.waitFor();
  await take('welcome');
  await home.click();
  await take('approval');
  await approveAndScan(page);
  for (const change of CHANGES) {
    // Away from the Explorer, whose watch would take the change in before the scan does.
    await showView(page, 'Growth');
    change();
    await showView(page, 'Explorer');
    await rescan(page);
  }
  await showView(page, 'Growth');
  await take('growth');

  await showView(page, 'Add a place');
  await take('places');
  await page.getByRole('button', { name: /^Backup/ }).click();
  await approveAndScan(page);
  await sidebar(page).getByRole('listitem').filter({ hasNotText: 'Backup' }).getByRole('button').first().click();
  await take('explorer', clickRow('code'));
  await page.keyboard.press('Control+k');
  await take('palette', () => page.keyboard.press('Home'));
  await page.keyboard.press('Escape');
  await showView(page, 'Search');
  await take('search');

  await runJob(page, () => showView(page, 'Findings'));
  await take('findings', () => page.getByRole('row').nth(2).click());
  await showView(page, 'Overview');
  await take('overview', chooseHomeDrive);
  await showView(page, 'Duplicates');
  await runJob(page, () => button(page, 'Find duplicates').click());
  await take('duplicates');
  await showView(page, 'Reports');
  await runJob(page, () => button(page, 'Run a report').click());
  await take('reports');
  await showView(page, 'Overview');
  await chooseHomeDrive();
  await button(page, 'Free 20.0 GB').click();
  await button(page, /^Move /).waitFor();
  await take('review');
  await button(page, /^Move /).click();
  await button(page, 'Keep in the trash').waitFor();
  await take('moved');
  await button(page, 'Keep in the trash').click();
  await button(sidebar(page), /^Trash/).click();
  await take('trash');

  await showView(page, 'Explorer');
  lockSomeFolders();
  await rescan(page);
  await take('partial', () => page.locator('canvas').hover());
  await button(page, 'Show').click();
  await take('coverage');
  await showView(page, 'Activity');
  await take('activity');
  await showView(page, 'Settings');
  await take('settings');
} finally {
  await app.electron.close();
}
