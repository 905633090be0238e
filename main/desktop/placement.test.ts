import { expect, test } from 'vitest';
import { fitInto } from './placement.ts';

const screen = { x: 0, y: 25, width: 1440, height: 875 };

test.each([
  ['in sight stays', { x: 40, y: 60, width: 1000, height: 700 }, { x: 40, y: 60, width: 1000, height: 700 }],
  [
    'on an unplugged screen comes back',
    { x: 3000, y: -900, width: 1000, height: 700 },
    { x: 440, y: 25, width: 1000, height: 700 },
  ],
  ['that is too large shrinks', { x: 10, y: 30, width: 2500, height: 1400 }, screen],
])('a window %s', (_, bounds, fitted) => {
  expect(fitInto(bounds, screen)).toEqual(fitted);
});
