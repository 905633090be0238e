import { mkdtempSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { stateFolderIn } from '../../../e2e/support/launch.ts';
import { SetupError } from '../../setup/commands.js';
import { prepareWindow } from '../../setup/window.js';
import { addCopies, addWideFolder, RARE_NAME, sampleNames } from '../catalogs.ts';
import { outputOf, stowage } from '../programs.ts';
import { type Target, targetTable } from '../report.ts';
import type { Options } from '../suite.ts';
import { generatedTree } from '../tree.ts';
import { launch, openAndSort, openFolders, scan, search, withApp } from '../window-timings.ts';

const LARGE_CATALOG = 10_000_000;
const WIDE_FOLDER = 500_000;
const BROAD_TEXTS = ['e', 'lib', '*.png', 'read me'];

const percentile = (times: number[], share: number) =>
  times.toSorted((a, b) => a - b)[Math.ceil(share * times.length) - 1] ?? Number.NaN;

const target = (name: string, times: number[], required: number, share = 0.95): Target => ({
  name: `${name} (${times.length} times)`,
  measured: percentile(times, share),
  unit: ' ms',
  required,
  goal: required / 2,
});

async function repeat<Result>(count: number, measure: () => Promise<Result>): Promise<Result[]> {
  const results: Result[] = [];
  while (results.length < count) results.push(await measure());
  return results;
}

interface Catalog {
  scratch: string;
  /** The limits that depend on its size. */
  open: number;
  search: number;
}

async function browse({ scratch, ...limits }: Catalog, names: string[], runs: number): Promise<Target[]> {
  const launches = await repeat(4 * runs, () => launch(scratch));
  const opens = await withApp(scratch, (app) => openFolders(app, 8 * runs));
  const searches = await withApp(scratch, (app) => search(app, [...names, ...BROAD_TEXTS]));
  addWideFolder(stateFolderIn(scratch), WIDE_FOLDER);
  const sorts = await withApp(scratch, (app) => openAndSort(app, 'single', runs));
  const rare = await withApp(scratch, async (app) => {
    const times = await search(app, [RARE_NAME, RARE_NAME.slice(-12)]);
    if ((await app.page.locator('.results .name-text').allTextContents()).join() !== RARE_NAME) {
      throw new SetupError(`The search did not find ${RARE_NAME} alone.`);
    }
    return times;
  });
  return [
    target('Launch to the last scan on screen', launches, 1500),
    target('Open a folder, with its treemap', opens, limits.open),
    target('Open or re-sort a folder of 500,000 entries', sorts, 500),
    target('First search results', searches, limits.search),
    target('The very last name, as the first search after a launch', rare.slice(0, 1), limits.search),
    target('The very last name, as a later search', rare.slice(1), limits.search),
  ];
}

async function scans(scratchOf: () => string, tree: string, runs: number): Promise<Target[]> {
  const results = await repeat(runs, () => scan(scratchOf(), tree));
  return [
    target(
      'Longest task in the renderer or main process during a scan',
      results.map(({ longestTask }) => longestTask),
      50,
    ),
    target(
      'Approve to first rows on screen, median',
      results.map(({ firstRows }) => firstRows),
      500,
      0.5,
    ),
  ];
}

export async function* window({ runs, ...options }: Options): AsyncIterable<string> {
  const tree = realpathSync(options.tree ?? generatedTree());
  Object.assign(process.env, (await prepareWindow()).env);
  const newScratch = () => mkdtempSync(join(options.scratch, 'window-'));
  const [small, large] = [newScratch(), newScratch()];
  outputOf(stowage('scan', tree, '--state-dir', stateFolderIn(small)));
  addCopies(stateFolderIn(large), stateFolderIn(small), LARGE_CATALOG);
  const names = sampleNames(stateFolderIn(small), 8 * runs);

  yield '## Window';
  yield 'At the 95th percentile, with a warm cache. The scanned tree:';
  yield targetTable([
    ...(await browse({ scratch: small, open: 50, search: 150 }, names, runs)),
    ...(await scans(newScratch, tree, runs)),
  ]);
  yield 'A catalog of ten million entries, written from copies of that one:';
  yield targetTable([
    ...(await browse({ scratch: large, open: 100, search: 500 }, names, runs)),
    // Rows of the copies are on screen before the approval, so only the tasks are timed here.
    ...(await scans(() => large, tree, runs)).slice(0, 1),
  ]);
}
