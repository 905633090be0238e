import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, it, onTestFinished } from 'vitest';
import { decodeName, encodeName } from '../../../shared/names.ts';
import { testEngine } from '../../api/testing/engine.ts';
import { Store } from '../../catalog/store.ts';
import { temporaryFolder } from '../../platform/testing/folders.ts';
import { ImportWriter } from './import-writer.ts';
import { NcduReader } from './ncdu-reader.ts';
import { StowageReader } from './stowage-reader.ts';
import { contentsOf, rowsLeft } from './testing/transfer.ts';

const RUNS = { seed: 8, numRuns: 60 };

const name = fc
  .array(fc.oneof(fc.uint8Array({ min: 1, maxLength: 3 }), fc.constantFrom(...[...'é😀\ufeff"\\[]{'].map(encodeName))))
  .map((parts) => decodeName(Buffer.concat(parts)))
  .filter((text) => !/^\.{0,2}$|\//.test(text));

/** A folder is a list of names, each with a size or a folder. */
const { folder } = fc.letrec((tie) => ({
  folder: fc.uniqueArray(fc.tuple(name, fc.oneof({ maxDepth: 3 }, fc.nat(2 ** 30), tie('folder'))), {
    selector: ([text]) => text,
    maxLength: 5,
  }),
}));

function ncduOf(entries) {
  const quoted = (text) =>
    JSON.stringify(text).replace(/\\\\|\\u(dc..)/g, (all, unit) =>
      unit ? String.fromCharCode(Number.parseInt(unit, 16)) : all,
    );
  const item = ([text, value]) =>
    Array.isArray(value)
      ? `[${[`{"name":${quoted(text)}}`, ...value.map(item)].join(',\n')}]`
      : `{"dsize":${value},"later":[{}],"name":${quoted(text)}}`;
  return Buffer.from(encodeName(`[1,2,{},${item(['/top', entries])}]`));
}

function stowageOf(entries) {
  const linesOf = (depth, [text, value]) =>
    Array.isArray(value)
      ? [
          { depth, name: text, type: 'directory', allocatedBytes: 0 },
          ...value.flatMap((one) => linesOf(depth + 1, one)),
        ]
      : [{ depth, name: text, type: 'file', allocatedBytes: value }];
  const lines = linesOf(0, ['/top', entries]);
  Object.assign(lines[0], { scannedAt: null, cloudMount: null, syncRoots: [] });
  const all = [{ schema: 'stowage.export/v1' }, ...lines, { end: true, entries: lines.length }];
  return Buffer.from(all.map((line) => JSON.stringify(line)).join('\n'));
}

const total = (value) => (Array.isArray(value) ? value.reduce((sum, [, inner]) => sum + total(inner), 0) : value);
const flat = (entries, prefix = '') =>
  entries.flatMap(([text, value]) => [
    [`${prefix}/${text}`, { allocatedBytes: total(value) }],
    ...(Array.isArray(value) ? flat(value, `${prefix}/${text}`) : []),
  ]);

const FORMATS = [
  ['ncdu’s format', NcduReader, ncduOf],
  ['our format', StowageReader, stowageOf],
];

it.each(FORMATS)('reads any tree in %s, however the file is cut into pieces', async (_, Reader, bytesOf) => {
  const engine = testEngine();
  const store = new Store(engine.stateFolder);
  onTestFinished(() => store.close());
  const property = fc.asyncProperty(folder, fc.integer({ min: 1, max: 40 }), async (entries, step) => {
    const writer = new ImportWriter(store.catalog, 'file');
    const [reader, bytes] = [new Reader(writer), bytesOf(entries)];
    for (let at = 0; at < bytes.length; at += step) reader.write(bytes.subarray(at, at + step));
    reader.end();
    writer.finish();
    expect(await contentsOf(engine, '/top', ['allocatedBytes'])).toEqual(Object.fromEntries(flat(entries)));
  });
  await fc.assert(property, RUNS);
});

it.each(FORMATS)('refuses %s cut at any byte, and keeps nothing', async (_, __, bytesOf) => {
  const [engine, file] = [testEngine(), join(temporaryFolder(), 'file')];
  const property = fc.asyncProperty(folder, fc.nat(), async (entries, cut) => {
    const bytes = bytesOf(entries);
    writeFileSync(file, bytes.subarray(0, bytes.length - 1 - (cut % bytes.length)));
    expect((await engine.job('insight.import', { file })).failure.code).toMatch(/^import-(truncated|foreign)$/);
    expect(rowsLeft(engine)).toBe(0);
  });
  await fc.assert(property, RUNS);
});

it.each(FORMATS)('takes %s with a wrong byte whole, or names the fault and keeps nothing', async (_, __, bytesOf) => {
  const [engine, file] = [testEngine(), join(temporaryFolder(), 'file')];
  const property = fc.asyncProperty(
    folder,
    fc.nat(),
    fc.constantFrom(...'[]{},:"\\-.e0\0\xff'),
    async (entries, at, byte) => {
      const bytes = bytesOf(entries);
      bytes[at % bytes.length] = byte.charCodeAt(0);
      writeFileSync(file, bytes);
      const { failure, result } = await engine.job('insight.import', { file });
      if (failure) expect(failure.code).toMatch(/^import-/);
      for (const { id, path } of result?.imports ?? []) {
        await contentsOf(engine, path, []);
        await engine.job('insight.removeImport', { id });
      }
      expect(rowsLeft(engine)).toBe(0);
    },
  );
  await fc.assert(property, { ...RUNS, numRuns: 150 });
});
