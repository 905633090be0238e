const UNITS = ['B', 'kB', 'MB', 'GB', 'TB', 'PB', 'EB'];
const SECONDS_IN = { year: 31_557_600, month: 2_629_800, day: 86_400, hour: 3600, minute: 60 } as const;

/** Three significant digits, in powers of 1,000 as drives are sold. */
export function formatBytes(bytes: number): string {
  const rounded = Number(Math.abs(bytes).toPrecision(3));
  const power = rounded < 1 ? 0 : Math.min(Math.floor(Math.log10(rounded) / 3), UNITS.length - 1);
  const value = rounded / 1000 ** power;
  const decimals = power === 0 || value >= 100 ? 0 : value >= 10 ? 1 : 2;
  return `${bytes < 0 ? '−' : ''}${value.toFixed(decimals)} ${UNITS[power]}`;
}

/** A size that may be a lower bound or unknown. Unknown never shows as zero. */
export function formatSize(bytes: number | null, lowerBound = false): string {
  return bytes === null ? '?' : `${lowerBound ? '≥ ' : ''}${formatBytes(bytes)}`;
}

export function formatDelta(bytes: number): string {
  return `${bytes > 0 ? '+' : ''}${formatBytes(bytes)}`;
}

export function formatDuration(milliseconds: number): string {
  const seconds = milliseconds / 1000;
  return seconds < 60 ? `${seconds.toFixed(1)} s` : `${Math.floor(seconds / 60)} min ${Math.floor(seconds % 60)} s`;
}

let relative: Intl.RelativeTimeFormat | undefined;

/** "3 months ago", or "now" within a minute. */
export function formatAge(time: string, now = Date.now()): string {
  relative ??= new Intl.RelativeTimeFormat('en', { numeric: 'auto' });
  const seconds = (Date.parse(time) - now) / 1000;
  for (const [unit, length] of Object.entries(SECONDS_IN)) {
    if (Math.abs(seconds) >= length) return relative.format(Math.trunc(seconds / length), unit as 'day');
  }
  return relative.format(0, 'second');
}

export const formatCount = (count: number): string => count.toLocaleString('en');

/** A date with its time of day, in the local time zone. */
export const formatTime = (time: string): string => dateFormat('dateTime').format(Date.parse(time));

export const formatClock = (time: string): string => dateFormat('clock').format(Date.parse(time));

const DATE_STYLES = { dateTime: { dateStyle: 'medium', timeStyle: 'short' }, clock: { timeStyle: 'medium' } } as const;
const dateFormats: Partial<Record<keyof typeof DATE_STYLES, Intl.DateTimeFormat>> = {};

/** Made on first use and kept: making one costs far more than using it. */
function dateFormat(style: keyof typeof DATE_STYLES): Intl.DateTimeFormat {
  dateFormats[style] ??= new Intl.DateTimeFormat('en', DATE_STYLES[style]);
  return dateFormats[style];
}
