import './size-bar.css';

/** A share of a whole. It only repeats a figure that stands beside it, so screen readers pass over it. */
export function SizeBar({ part, whole, color }: { part: number; whole: number; color?: string }) {
  const share = whole > 0 ? Math.min(part / whole, 1) : 0;
  return (
    <span className="size-bar" aria-hidden>
      {share > 0 && <span style={{ width: `${share * 100}%`, background: color }} />}
    </span>
  );
}
