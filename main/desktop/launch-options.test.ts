import { expect, test } from 'vitest';
import { readLaunchOptions } from './launch-options.ts';

test('an offer keeps its stray bytes, among switches that are not ours', () => {
  const argv = ['electron', '--no-sandbox', '.', '--state-dir=/a=b', `--offer=${JSON.stringify('/n\udce0\n')}`];
  expect(readLaunchOptions(argv)).toEqual({ stateDir: '/a=b', offer: '/n\udce0\n' });
});

test.each(['/plain', '7', '""', ''])('the offer %j is refused, by name', (value) => {
  expect(() => readLaunchOptions([`--offer=${value}`])).toThrow('--offer=');
});
