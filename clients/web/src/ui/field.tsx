// Labelled form fields.

import type { ComponentChildren } from "preact";

export function Field({ label, children }: { children: ComponentChildren; label: string }) {
  return (
    <label class="field">
      <span>{label}</span>
      {children}
    </label>
  );
}

type TextFieldProps = {
  id: string;
  label: string;
  value: string;
  onTextChange: (text: string) => void;
  placeholder?: string;
};

export function TextField({ id, label, value, onTextChange, placeholder }: TextFieldProps) {
  return (
    <Field label={label}>
      <input
        id={id}
        dir="auto"
        autocomplete="off"
        maxLength={200}
        placeholder={placeholder}
        value={value}
        onInput={(event) => onTextChange(event.currentTarget.value)}
      />
    </Field>
  );
}
