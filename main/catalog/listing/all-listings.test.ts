import { expect, onTestFinished, test } from 'vitest';
import { testEngine } from '../../api/testing/engine.ts';
import { folderOf, readRoots } from '../../inventory/approved-roots.ts';
import { temporaryFolder, writeTree } from '../../platform/testing/folders.ts';
import { subfolder, subtreeIds } from '../folders.ts';
import { Store } from '../store.ts';
import { allListings } from './all-listings.ts';
import { readListing } from './listings.ts';

test('every chunk comes once, byte for byte, for the whole catalog or below some folders', async () => {
  const names = Array.from({ length: 1100 }, (_, index) => [`wide/n\udce0${index}`, `many/${index % 600}/file`]).flat();
  const root = writeTree(temporaryFolder(), Object.fromEntries(names.map((name) => [name, ''])));
  const engine = testEngine();
  await engine.scan(root);
  await engine.scan(writeTree(root, { 'many/7/later': '' }));
  const store = new Store(engine.stateFolder);
  onTestFinished(() => store.close());
  const { catalog } = store;
  const top = folderOf(store, readRoots(store)[0]).id;
  const many = subfolder(catalog, top, 'many').id;
  const oneByOne = (id) =>
    subtreeIds(catalog, id)
      .sort((a, b) => a - b)
      .flatMap((folder) => readListing(catalog, folder).map((chunk) => ({ folder, ...chunk })));

  expect([...allListings(catalog)]).toEqual(oneByOne(top));
  expect([...allListings(catalog, [many, subfolder(catalog, many, '7').id])]).toEqual(oneByOne(many));
  expect([...allListings(catalog, [])]).toEqual([]);
});
