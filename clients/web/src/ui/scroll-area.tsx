import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { useLayoutObserver } from "./use-layout-observer.ts";

/** A scrollable container that is focusable by keyboard whenever its content overflows. */
export function ScrollArea(
  { label, className = "scroll-area", children }: {
    children: ComponentChildren;
    label: string;
    className?: string;
  },
) {
  const containerRef = useRef<HTMLDivElement>(null);
  const [isScrollable, setIsScrollable] = useState(false);
  useLayoutObserver(
    containerRef,
    (element) =>
      setIsScrollable(
        element.scrollWidth > element.clientWidth || element.scrollHeight > element.clientHeight,
      ),
  );
  return (
    <div
      ref={containerRef}
      class={className}
      role="group"
      aria-label={label}
      tabIndex={isScrollable ? 0 : undefined}
    >
      {children}
    </div>
  );
}
