interface SwitcherProps<Value extends string> {
  label: string;
  options: readonly { value: Value; label: string; count?: string }[];
  value: Value;
  onChange(value: NoInfer<Value>): void;
}

/** A row of buttons, of which one is pressed. */
export function Switcher<Value extends string>({ label, options, value, onChange }: SwitcherProps<Value>) {
  return (
    <fieldset className="duplicates-switcher" aria-label={label}>
      {options.map((option) => (
        <button
          key={option.value}
          type="button"
          aria-pressed={option.value === value}
          onClick={() => onChange(option.value)}
        >
          {option.label} {option.count && <span className="soft digits">{option.count}</span>}
        </button>
      ))}
    </fieldset>
  );
}
