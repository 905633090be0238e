/** ISO 8601, or `null` for a time that is unknown or beyond the calendar. */
export function isoTime(milliseconds: number | null | undefined): string | null {
  return new Date(milliseconds ?? Number.NaN).toJSON();
}
