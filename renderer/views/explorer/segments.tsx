import { useId } from 'react';

interface SegmentsProps<Value> {
  label: string;
  values: readonly Value[];
  value: Value;
  nameOf(value: Value): string;
  onChange(value: Value): void;
}

/** One choice of a few, all in sight. */
export function Segments<Value extends string>({ label, values, value, nameOf, onChange }: SegmentsProps<Value>) {
  const id = useId();
  return (
    <div className="labelled-segments row" role="radiogroup" aria-labelledby={id}>
      <span id={id} className="soft">
        {label}
      </span>
      <div className="segments">
        {values.map((choice) => (
          <label key={choice}>
            <input type="radio" name={id} checked={choice === value} onChange={() => onChange(choice)} />
            {nameOf(choice)}
          </label>
        ))}
      </div>
    </div>
  );
}
