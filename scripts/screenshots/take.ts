// Usage: node scripts/screenshots.js [FOLDER]
// Retakes docs/images. Given a folder, it puts every scene there instead, in both themes and three sizes, to look over.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { launchApp, resize } from '../../e2e/support/launch.ts';
import { approveAndScan, button, rescan, row, showView, sidebar, treemap } from '../../e2e/support/steps.ts';
import { root } from '../setup/places.cjs';
import { CHANGES, HOME, lockSomeFolders, mountDemoDisks } from './demo-disks.ts';

const IN_THE_DOCS = ['welcome', 'explorer', 'explorer-dark', 'growth', 'coverage', 'settings'];
const DOCS_SIZE = [1280, 800] as const;
const REVIEW_SIZES = [[1024, 700], DOCS_SIZE, [1920, 1080]] as const;
/** For queries, layout and the canvas to follow a change. */
const SETTLE_MS = 400;

const [reviewFolder] = process.argv.slice(2);
const scratch = mkdtempSync(join(tmpdir(), 'stowage-screenshots-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));
mountDemoDisks(scratch);
const switches = ['--disable-lcd-text', ...(reviewFolder ? [] : ['--force-device-scale-factor=1.5'])];
const app = await launchApp({ home: HOME, scratch, unprivileged: true, switches });
const { page } = app;

async function take(scene: string, pose?: () => Promise<void>): Promise<void> {
  for (const [width, height] of reviewFolder ? REVIEW_SIZES : [DOCS_SIZE]) {
    for (const colorScheme of ['light', 'dark'] as const) {
      const name = colorScheme === 'dark' ? `${scene}-dark` : scene;
      if (!reviewFolder && !IN_THE_DOCS.includes(name)) continue;
      await resize(app, width, height);
      await page.emulateMedia({ colorScheme });
      await (pose ? pose() : page.mouse.move(0, 0));
      await page.waitForTimeout(SETTLE_MS);
      const path = reviewFolder
        ? resolve(reviewFolder, `${name}-${width}.png`)
        : join(root, 'docs/images', `${name}.png`);
      await page.screenshot({ path });
    }
  }
}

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
  await row(page, 'code').click();
  await take('explorer');

  lockSomeFolders();
  await rescan(page);
  await take('partial', () => treemap(page).hover());
  await button(page, 'Show').click();
  await take('coverage');
  await showView(page, 'Activity');
  await take('activity');
  await showView(page, 'Settings');
  await page.getByRole('textbox').fill('*.iso');
  await take('settings');
} finally {
  await app.electron.close();
}
