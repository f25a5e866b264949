// A labelled drop-down list whose values may have any type.

import { Field } from "./field.tsx";

type SelectProps<T> = { label: string; value: T; options: [T, string][]; onSelect: (value: T) => void };

export function Select<T>({ label, value, options, onSelect }: SelectProps<T>) {
  return (
    <Field label={label}>
      <select
        value={options.findIndex(([option]) => option === value)}
        onChange={(event) => onSelect(options[event.currentTarget.selectedIndex][0])}
      >
        {options.map(([, text], index) => <option key={index} value={index}>{text}</option>)}
      </select>
    </Field>
  );
}
