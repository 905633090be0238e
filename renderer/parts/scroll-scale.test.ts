import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { ROW_HEIGHT, scrollScale } from './scroll-scale.ts';

test('any row of any list can be scrolled wholly into view, within the height that a browser allows', async () => {
  const share = fc.double({ min: 0, max: 1, noNaN: true });
  const rowCount = fc.oneof(fc.integer({ min: 1, max: 500 }), fc.integer({ min: 200_000, max: 10_000_000 }));
  await fc.assert(
    fc.property(rowCount, fc.integer({ min: 100, max: 2000 }), share, share, (count, viewport, row, from) => {
      const { height, offsetAt, scrollTopFor } = scrollScale(count, viewport);
      const furthest = Math.max(0, height - viewport);
      const index = Math.round(row * (count - 1));
      const offset = offsetAt(Math.min(scrollTopFor(index, Math.round(from * furthest)), furthest));
      expect(height).toBeLessThan(2 ** 25 / 4);
      expect(offset).toBeLessThanOrEqual(index * ROW_HEIGHT);
      expect(offset + viewport).toBeGreaterThanOrEqual((index + 1) * ROW_HEIGHT);
    }),
    { seed: 1, numRuns: 1000 },
  );
});
