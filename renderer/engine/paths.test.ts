import { expect, test } from 'vitest';
import { isWithin, joinPath, splitPath } from './paths.ts';

test.each([
  ['/a/b', '/a', 'b'],
  ['/a', '/', 'a'],
  ['/a/b\\c', '/a', 'b\\c'],
  ['C:\\a\\b', 'C:\\a', 'b'],
  ['C:\\a', 'C:\\', 'a'],
])('%s splits into %s and %s, and joins again', (path, parent, name) => {
  expect(splitPath(path)).toMatchObject({ parent, name });
  expect(joinPath(parent, name)).toBe(path);
  expect(isWithin(path, parent)).toBe(true);
  expect(isWithin(`${path}x`, path)).toBe(false);
});
