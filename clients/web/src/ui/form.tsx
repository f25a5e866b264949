// A form that ignores a second submission while the first is in progress.

import type { ComponentChildren } from "preact";
import { type Action, useExclusiveAction } from "./use-exclusive-action.ts";

export function Form(
  { onSubmit, className, children }: { children: ComponentChildren; onSubmit: Action; className?: string },
) {
  const [isBusy, submitForm] = useExclusiveAction(onSubmit);
  return (
    <form class={className} aria-busy={isBusy} onSubmit={(event) => (event.preventDefault(), submitForm())}>
      {children}
    </form>
  );
}
