import { expect, test } from 'vitest';
import { totalsByScan } from './history.ts';

test('a root that a scan left out counts as it last was, and keeps the total a lower bound', () => {
  const point = (scanId, root, allocatedBytes, complete) => ({ scanId, root, at: scanId, allocatedBytes, complete });
  expect(totalsByScan([point('2', '/a', 15, true), point('1', '/a', 10, true), point('1', '/b', 5, false)])).toEqual([
    { scanId: '1', at: '1', allocatedBytes: 15, complete: false },
    { scanId: '2', at: '2', allocatedBytes: 20, complete: false },
  ]);
});
