import { expect, test } from 'vitest';
import { formatBytes } from './format.ts';
import { DAY_MS, parseSize, parseTime } from './typed.ts';

test.each(
  Object.entries({
    '1.5gb': 1.5e9,
    '1,5 GB': 1.5e9,
    ' 500 MiB ': 500 * 2 ** 20,
    '2Gi': 2 ** 31,
    '10k': 1e4,
    '.5 TB': 5e11,
    '3 megabytes': 3e6,
    '0': 0,
    '4096 bytes': 4096,
    '1,500 MB': 1.5e9,
    '0,500 GB': 5e8,
    '1.500 GB': 1.5e9,
    '1.234.567': 1_234_567,
    '1,234.5 kB': 1_234_500,
    '1.234,5 kB': 1_234_500,
    '1\u202f500,5 kB': 1_500_500,
    '２０ＧＢ': 2e10,
  }),
)('the size “%s” is %d bytes', (text, bytes) => expect(parseSize(text)).toBe(bytes));

test.each(['', 'GB', 'big', '-1 GB', '1.2.3 GB', '1,23,4', '1 5 GB', '1e9', '5 GBit', '1 GB 2', '5 ib'])(
  '“%s” is no size',
  (text) => expect(parseSize(text)).toBeNull(),
);

test('a size on screen can be typed back in', () => {
  for (const bytes of [999, 1230, 45_600_000, 7.89e12]) expect(parseSize(formatBytes(bytes))).toBe(bytes);
});

const NOW = new Date(2025, 5, 10, 15, 30).getTime();

test.each(
  Object.entries({
    '30d': NOW - 30 * DAY_MS,
    '2 Weeks ago': NOW - 14 * DAY_MS,
    'a year': NOW - 365.25 * DAY_MS,
    '1,5 years': NOW - 1.5 * 365.25 * DAY_MS,
    '12 months': NOW - 365.25 * DAY_MS,
    '3天前': NOW - 3 * DAY_MS,
    today: new Date(2025, 5, 10),
    yesterday: new Date(2025, 5, 9),
    '2024': new Date(2024, 0, 1),
    '2024年': new Date(2024, 0, 1),
    '2024-11': new Date(2024, 10, 1),
    '2024-02-29': new Date(2024, 1, 29),
    '2024/3/5': new Date(2024, 2, 5),
    '2024年3月5日': new Date(2024, 2, 5),
    '5.3.2024': new Date(2024, 2, 5),
    '5 March 2024': new Date(2024, 2, 5),
    'Mar 5, 2024': new Date(2024, 2, 5),
    'sept 2024': new Date(2024, 8, 1),
    '2024-03-05T10:00:00Z': Date.UTC(2024, 2, 5, 10),
  }),
)('the time “%s” is read', (text, time) => expect(parseTime(text, NOW)).toBe(Number(time)));

test.each(['', '30', 'soon', '3/4/2024', '2023-02-29', '2024-13', '202411', 'smarch 2024', '-3 days', '0099'])(
  '“%s” is no time',
  (text) => expect(parseTime(text, NOW)).toBeNull(),
);
