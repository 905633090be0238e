import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Ranks } from './ranks.ts';

test('any pages, in any order, are those of a whole sort', async () => {
  const keys = fc.array(fc.nat(50), { maxLength: 3000, size: 'max' });
  const property = fc.property(keys, fc.array(fc.nat(3100)), (figures, starts) => {
    const members = figures.map((_, index) => index);
    const compare = (a, b) => figures[a] - figures[b] || a - b;
    const sorted = members.toSorted(compare);
    const ranks = new Ranks(members, compare);
    for (const start of starts) expect([...ranks.between(start, start + 40)]).toEqual(sorted.slice(start, start + 40));
    expect(ranks.placeOf(0)).toBe(members.length > 0 ? sorted.indexOf(0) : null);
    expect([...ranks.between(0, Number.POSITIVE_INFINITY)]).toEqual(sorted);
  });
  await fc.assert(property, { seed: 8, numRuns: 40 });
});
