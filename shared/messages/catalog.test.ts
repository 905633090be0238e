import { afterEach, expect, test } from 'vitest';
import { systemLanguage } from '../display.ts';
import { formatAge, formatBytes, formatDuration } from '../format.ts';
import { en, setDisplay, t } from './index.ts';
import { zh } from './zh/index.ts';

const flatten = (messages, above = '') =>
  Object.entries(messages).flatMap(([key, value]) =>
    typeof value === 'string' ? [[above + key, value]] : flatten(value, `${above}${key}.`),
  );
const english = Object.fromEntries(flatten(en).filter(([key]) => !key.endsWith('_one')));
const chinese = Object.fromEntries(flatten(zh));
const partsOf = (messages, pattern) =>
  Object.fromEntries(Object.entries(messages).map(([key, text]) => [key, (text.match(pattern) ?? []).sort()]));

afterEach(() => setDisplay({ language: 'en', units: 'decimal' }));

test('Chinese has every English message, and no other', () => {
  expect(Object.keys(chinese).sort()).toEqual(Object.keys(english).sort());
  expect(Object.values(chinese)).not.toContain('');
});

test('both languages fill in the same values, and name the same options', () => {
  const parts = /\{\{.*?\}\}|--[a-z-]+/g;
  expect(partsOf(chinese, parts)).toEqual(partsOf(english, parts));
});

test('no sentence was left in English', () => {
  const words = (text) => text.replace(/\{\{.*?\}\}|stowage [a-z ]+/g, '').match(/[a-z]+/gi) ?? [];
  expect(Object.values(chinese).filter((text) => !/\p{Script=Han}/u.test(text) && words(text).length > 2)).toEqual([]);
});

test('Chinese counts none, one and many, and words times', async () => {
  await setDisplay({ language: 'zh-CN', units: 'decimal' });
  expect([0, 1, 1200].map((count) => t('reports.findings', { count }))).toEqual([
    '没有问题',
    '1 个问题',
    '1,200 个问题',
  ]);
  expect(formatAge('2024-01-01', Date.parse('2024-01-06'))).toBe('5天前');
  expect(formatDuration(1500)).toBe('1.5秒');
});

test.each([
  [{ LANG: 'zh_CN.UTF-8' }, 'en-US', 'zh-CN'],
  [{ LANG: 'zh_CN.UTF-8', LC_MESSAGES: 'C' }, 'zh-CN', 'en'],
  [{ LANG: 'en_GB', LC_MESSAGES: 'en_GB', LC_ALL: 'zh_SG' }, '', 'zh-CN'],
  [{ LC_ALL: '' }, 'zh-Hans-CN', 'zh-CN'],
  [{}, 'de-DE', 'en'],
])('with %j on a system set to "%s", the language is %s', (env, locale, language) => {
  expect(systemLanguage(env, () => locale)).toBe(language);
});

test.each([
  [0, '0 B', '0 B'],
  [999, '999 B', '999 B'],
  [1000, '1.00 kB', '0.98 KiB'],
  [999_500, '1.00 MB', '976 KiB'],
  [1_048_575, '1.05 MB', '1.00 MiB'],
  [-1.5 * 2 ** 30, '−1.61 GB', '−1.50 GiB'],
])('%d bytes are %s or %s', async (bytes, decimal, binary) => {
  expect(formatBytes(bytes)).toBe(decimal);
  await setDisplay({ language: 'en', units: 'binary' });
  expect(formatBytes(bytes)).toBe(binary);
});
