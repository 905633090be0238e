import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { SKIP_REASONS } from '../../../shared/model/coverage.ts';
import { RawEntry } from '../../platform/lister.ts';
import { comparedPart, forEachEntry, inodeOf, ListingWriter, packFirstSeen } from './codec.ts';

const bytes = (maxLength) => fc.uint8Array({ min: 1, minLength: 1, maxLength });
const size = fc.oneof(fc.nat(10_000), fc.maxSafeNat(), fc.constantFrom(2 ** 28, 2 ** 52, 2 ** 63));
const time = fc.oneof(fc.maxSafeInteger(), fc.integer(), fc.constantFrom(Number.NaN, 0, -1.16e16, 1.5e16, 2 ** 52 - 1));
const half = fc.nat(2 ** 32 - 1);
const entries = fc.array(
  fc.record({
    name: bytes(300),
    type: fc.nat(3),
    logical: fc.oneof(size, fc.constant(Number.NaN)),
    allocated: fc.oneof(size, fc.constant(4096)),
    links: fc.oneof(fc.constant(1), half),
    inodeLow: half,
    inodeHigh: fc.oneof(fc.constant(0), half),
    modified: time,
    changed: time,
    created: time,
    accessed: fc.oneof(
      fc.integer().map((seconds) => seconds * 1e6),
      fc.constant(Number.NaN),
    ),
    hidden: fc.boolean(),
    cloud: fc.nat(3),
    linkTarget: fc.option(bytes(5000)),
    error: fc.option(fc.constantFrom('EACCES', 'EIO')),
    skipped: fc.option(fc.constantFrom(...SKIP_REASONS)),
    firstSeen: fc.nat(),
  }),
  { minLength: 1, maxLength: 30 },
);

function pack(list, writer = new ListingWriter()) {
  for (const { name, skipped = null, firstSeen: _, ...facts } of list) {
    writer.add(Object.assign(new RawEntry(), facts, { names: name, nameLength: name.length }), skipped);
  }
  writer.endChunk();
  return writer.output.take();
}

test('every entry comes back as it went in, whatever was written before it', async () => {
  const writer = new ListingWriter();
  const roundTrip = (list) => {
    const read = [];
    const stored = { chunk: pack(list, writer), firstSeen: packFirstSeen(list.map((entry) => entry.firstSeen)) };
    forEachEntry([stored], (entry) => {
      const { names, nameStart, nameLength, boundary: _, ...facts } = entry;
      read.push({ ...facts, name: names.slice(nameStart, nameStart + nameLength) });
    });
    expect(read).toEqual(list);
  };
  await fc.assert(fc.property(entries, roundTrip), { seed: 1, numRuns: 300 });
});

test('an access time is no difference, and a modification time is', () => {
  const file = { name: Uint8Array.of(97), modified: 5, accessed: 1e6 };
  expect(comparedPart(pack([{ ...file, accessed: 9e15 }]))).toEqual(comparedPart(pack([file])));
  expect(comparedPart(pack([{ ...file, modified: 6 }]))).not.toEqual(comparedPart(pack([file])));
});

test('an inode number keeps all 64 bits', () => {
  expect(inodeOf({ inodeHigh: 2 ** 32 - 1, inodeLow: 1 })).toBe(0xffffffff00000001n);
  expect(inodeOf({ inodeHigh: 1, inodeLow: 1 })).toBe(2 ** 32 + 1);
});
