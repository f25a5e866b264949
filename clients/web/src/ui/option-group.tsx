import type { ComponentChildren } from "preact";

type OptionGroupProps<T> = {
  label: string;
  value?: T;
  options: [T, ComponentChildren][];
  onSelect: (value: T) => void;
  disabled?: boolean;
};

/** A row of toggle buttons, of which at most one is selected. */
export function OptionGroup<T>({ label, value, options, onSelect, disabled }: OptionGroupProps<T>) {
  return (
    <div class="option-group" role="group" aria-label={label}>
      {options.map(([option, text], index) => (
        <button
          type="button"
          key={index}
          aria-pressed={option === value}
          disabled={disabled}
          onClick={() => onSelect(option)}
        >
          {text}
        </button>
      ))}
    </div>
  );
}
