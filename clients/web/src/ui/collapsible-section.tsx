// A section that the user can open and close.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

/** `children` are mounted only while the section is open. */
export function CollapsibleSection(
  { title, open: shouldOpen, children }: {
    children: ComponentChildren;
    title: ComponentChildren;
    open?: boolean;
  },
) {
  const [openOverride, setOpenOverride] = useState<boolean>();
  const isOpen = openOverride ?? shouldOpen ?? false;
  // After the `open` prop has opened the section, only the user can close it.
  useLayoutEffect(() => void (shouldOpen && setOpenOverride((currentOverride) => currentOverride ?? true)), [
    shouldOpen,
  ]);
  return (
    <details open={isOpen}>
      <summary onClick={(event) => (event.preventDefault(), setOpenOverride(!isOpen))}>{title}</summary>
      {isOpen && <div class="stack">{children}</div>}
    </details>
  );
}
