// Reads a section's nullable field where the current activity or role guarantees a value.

import { getSection, type SectionType, type View } from "../net/sections.ts";
import { useSession } from "./session.tsx";

type FieldName<T extends SectionType<View>> = keyof NonNullable<View[T]> & string;

/** Return `field` of the section of `type` in `view`. Throw if the section is absent or the field is null. */
export function getRequiredField<T extends SectionType<View>, F extends FieldName<T>>(
  view: View,
  type: T,
  field: F,
) {
  const value = getSection(view, type)[field];
  if (value === null || value === undefined) throw new Error(`field "${field}" of section "${type}" is null`);
  return value;
}

/** Return `getRequiredField` of the current view. */
export function useRequiredField<T extends SectionType<View>, F extends FieldName<T>>(type: T, field: F) {
  return getRequiredField(useSession().view, type, field);
}
