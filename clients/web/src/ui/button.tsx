// A button that ignores presses while its action is in progress.
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { type Action, useExclusiveAction } from "./use-exclusive-action.ts";

type ButtonProps = {
  children: ComponentChildren;
  onPress: Action;
  variant?: "primary" | "quiet";
  disabled?: boolean;
  label?: string;
  /** Focus the button when it mounts. */
  focusOnMount?: boolean;
};

export function Button({ onPress, variant, disabled, label, focusOnMount, children }: ButtonProps) {
  const buttonRef = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => void (focusOnMount && buttonRef.current!.focus({ preventScroll: true })), []);
  const [isBusy, runAction] = useExclusiveAction(onPress);
  // Ignore the second click of a double click: on a fast network the first has already been answered.
  const handleClick = (event: MouseEvent) => event.detail < 2 && runAction();
  return (
    <button
      type="button"
      ref={buttonRef}
      class={variant}
      disabled={disabled}
      aria-busy={isBusy}
      aria-label={label}
      onClick={handleClick}
    >
      {children}
    </button>
  );
}
