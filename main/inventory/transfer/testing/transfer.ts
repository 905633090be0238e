import { Store } from '../../../catalog/store.ts';

export async function importInto(engine, file) {
  const { result, failure } = await engine.job('insight.import', { file });
  if (failure) throw new Error(JSON.stringify(failure));
  return result.imports;
}

/** These fields of everything below a folder, by the path from there. */
export async function contentsOf(engine, folder, fields, prefix = '') {
  const contents = {};
  for (const item of (await engine.call('folder.list', { path: folder, limit: 0 })).entries) {
    const key = `${prefix}/${item.name}`;
    contents[key] = Object.fromEntries(fields.map((field) => [field, item[field]]));
    if (item.browsable) Object.assign(contents, await contentsOf(engine, item.path, fields, key));
  }
  return contents;
}

/** In the tables that an import writes. */
export function rowsLeft({ stateFolder }) {
  const store = new Store(stateFolder);
  const counts = ['import', 'folder', 'listing', 'gap', 'hard_link'].map((table) => `(SELECT count(*) FROM ${table})`);
  const rows = store.catalog.value(`SELECT ${counts.join(' + ')}`);
  store.close();
  return rows;
}
