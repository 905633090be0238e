import { homedir, userInfo } from 'node:os';
import { expect, test } from 'vitest';

test('tests have a home folder of their own, which holds the trash and the tools’ caches', () => {
  expect(homedir()).not.toBe(userInfo().homedir);
  expect(process.env.XDG_DATA_HOME).toContain(homedir());
  expect(process.env.CARGO_HOME).toContain(homedir());
});
