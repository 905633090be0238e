// Sizes and times as people type them. Each parser gives `null` for what it cannot be sure of.

/** Full-width digits and unusual spaces become the plain ones. */
const tidy = (text: string) => text.normalize('NFKC').trim().toLowerCase().replace(/\s+/g, ' ');

const AMOUNT = /^([\d.,' ]*\d)\.? ?(\D*)$/;
const GROUPED = /^[1-9]\d{0,2}([.,' ])\d{3}(?:\1\d{3})*(?:(?!\1)[.,](\d+))?$/;

/** `1,5` is one and a half, and `1,500` is fifteen hundred. A single point is always a decimal point. */
function parseNumber(text: string): number {
  const [, separator, fraction = '0'] = (!/^\d*\.\d+$/.test(text) && GROUPED.exec(text)) || [];
  if (!separator) return /^\d*[.,]?\d+$/.test(text) ? Number(text.replace(',', '.')) : Number.NaN;
  const whole = text.split(separator === '.' ? ',' : separator === ',' ? '.' : /[.,]/)[0] ?? '';
  return Number(`${whole.replaceAll(separator, '')}.${fraction}`);
}

const SIZE_UNIT = /^(?:(k(?:ilo)?|m(?:ega)?|g(?:iga)?|t(?:era)?|p(?:eta)?)|([kmgtp])i)?(?:b|bytes?|字节)?$/;

/** Bytes. `GB` and `G` are powers of 1,000, as every size on screen is; `GiB` is a power of 1,024. */
export function parseSize(text: string): number | null {
  const [, number = '', unit = ''] = AMOUNT.exec(tidy(text)) ?? [];
  const [known, decimal, binary] = SIZE_UNIT.exec(unit) ?? [];
  const power = ' kmgtp'.indexOf((decimal ?? binary ?? ' ').charAt(0));
  const bytes = Math.round(parseNumber(number) * (binary ? 1024 : 1000) ** power);
  return known !== undefined && Number.isFinite(bytes) ? bytes : null;
}

export const DAY_MS = 86_400_000;

const SPANS: [RegExp, number][] = [
  [/^(min(ute)?s?|分钟)$/, DAY_MS / 1440],
  [/^(h|hrs?|hours?|小时)$/, DAY_MS / 24],
  [/^(d|days?|天)$/, DAY_MS],
  [/^(w|wks?|weeks?|周)$/, 7 * DAY_MS],
  [/^(m|mos?|months?|个月)$/, 30.4375 * DAY_MS],
  [/^(y|yrs?|years?|年)$/, 365.25 * DAY_MS],
];

const MONTHS = 'january february march april may june july august september october november december'.split(' ');

const DATES = [
  /^(?<year>\d{4})年?(?:[-/.]?(?<=\D)(?<month>\d\d?)月?(?:[-/.]?(?<=\D)(?<day>\d\d?)日?)?)?$/,
  /^(?<day>\d\d?)\.(?<month>\d\d?)\.(?<year>\d{4})$/,
  /^(?:(?<day>\d\d?)\.? )?(?<month>[a-z]{3,})\.?,? (?<year>\d{4})$/,
  /^(?<month>[a-z]{3,})\.? (?<day>\d\d?),? (?<year>\d{4})$/,
];

/** `3/4/2024` is not among the forms, since it is March to some people and April to others. */
function parseDate(text: string): number | null {
  const { year, month = '1', day = '1' } = DATES.map((form) => form.exec(text)?.groups).find(Boolean) ?? {};
  const index = /\d/.test(month) ? Number(month) - 1 : MONTHS.findIndex((name) => name.startsWith(month));
  const date = new Date(Number(year), index, Number(day));
  return date.getFullYear() === Number(year) && date.getMonth() === index ? date.getTime() : null;
}

/** Milliseconds since 1970, for an age (`6 months`, `30d`) or for the local start of a date (`2024`, `3 May 2024`). */
export function parseTime(typed: string, now = Date.now()): number | null {
  const text = tidy(typed);
  const daysBack = [/^(today|今天)$/, /^(yesterday|昨天)$/].findIndex((word) => word.test(text));
  if (daysBack >= 0) return new Date(now).setHours(-24 * daysBack, 0, 0, 0);
  if (/^\d{4}-\d\d-\d\d[t ]\d\d:\d\d/.test(text)) return Date.parse(text.toUpperCase()) || null;
  const [, number = '', unit = ''] = AMOUNT.exec(text.replace(/^an? /, '1 ').replace(/ ago$|前$/, '')) ?? [];
  const age = parseNumber(number) * (SPANS.find(([name]) => name.test(unit))?.[1] ?? Number.NaN);
  return parseDate(text) ?? (Number.isFinite(age) ? now - age : null);
}
