export const ROW_HEIGHT = 28;

/** Chromium caps an element at about 33 million device pixels, which a million rows pass on a dense screen. */
const TALLEST = 6_000_000;

/** Maps the scroll bar onto a list that may be taller than an element can be. Offsets are in the list's own pixels. */
export function scrollScale(rowCount: number, viewport: number) {
  const listHeight = rowCount * ROW_HEIGHT;
  const height = Math.min(listHeight, TALLEST);
  const lastOffset = Math.max(0, listHeight - viewport);
  const stretch = listHeight > TALLEST ? lastOffset / (height - viewport) : 1;
  const offsetAt = (scrollTop: number) => Math.min(Math.round(scrollTop * stretch), lastOffset);
  return {
    height,
    offsetAt,
    /** The nearest scroll position at which the whole of a row shows. */
    scrollTopFor(index: number, scrollTop: number): number {
      const top = index * ROW_HEIGHT;
      const offset = offsetAt(scrollTop);
      if (top < offset) return Math.floor(top / stretch);
      return top + ROW_HEIGHT > offset + viewport ? Math.ceil((top + ROW_HEIGHT - viewport) / stretch) : scrollTop;
    },
  };
}
