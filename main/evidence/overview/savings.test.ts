import { expect, it } from 'vitest';
import { propose, totalsByClass } from './savings.ts';

const saving = (path, reclaimableBytes, more = {}) => ({
  id: path,
  path,
  category: 'artifact',
  volume: 'here',
  policy: 'safe',
  reportOnly: false,
  reclaimableBytes,
  upTo: false,
  recoverability: 'rebuild',
  ...more,
});

const SAVINGS = [
  saving('/download', 500, { recoverability: 'download' }),
  saving('/large', 300),
  saving('/middle', 200),
  saving('/small', 50),
  saving('/cache', 10, { recoverability: 'automatic' }),
  saving('/in-use', 400, { policy: 'ask', recoverability: 'automatic' }),
  saving('/tracked', 9000, { policy: 'protected' }),
  saving('/elsewhere', 9000, { volume: 'other' }),
  saving('docker:images', 700, { path: null, volume: null, policy: 'ask', reportOnly: true }),
];

const pathsFor = (bytes) => propose(SAVINGS, 'here', bytes).items.map(({ path }) => path);

it('takes the cheapest to get back first, and no more than is needed', () => {
  expect(pathsFor(10)).toEqual(['/cache']);
  expect(pathsFor(100)).toEqual(['/cache', '/middle']);
  expect(pathsFor(340)).toEqual(['/cache', '/large', '/small']);
  expect(pathsFor(1060)).toEqual(['/cache', '/large', '/middle', '/small', '/download']);
});

it('turns to what needs a decision only when the safe ones fall short, and never to the rest', () => {
  expect(propose(SAVINGS, 'here', 1061)).toMatchObject({ ask: { bytes: 400 }, shortfallBytes: 0 });
  expect(propose(SAVINGS, 'here', 2000)).toMatchObject({
    safe: { count: 5, bytes: 1060 },
    shortfallBytes: 540,
    reportOnly: [{ id: 'docker:images' }],
  });
});

it('counts a finding inside a cloud folder’s downloads once', () => {
  const totals = totalsByClass([
    saving('dropbox:/Dropbox', 1000, { path: null, category: 'cloud', policy: 'ask', reportOnly: true }),
    saving('/Dropbox/app/target', 300, { policy: 'ask' }),
    saving('/Dropbox2/target', 5),
  ]);
  expect(totals).toMatchObject({ safe: { bytes: 5 }, ask: { bytes: 300 }, reportOnly: { bytes: 700 } });
});
