// Scales text to fill the available space on the projector.

import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { useLayoutObserver } from "./use-layout-observer.ts";

const MIN_SCALE = 0.4;

/**
 * On the projector, which cannot scroll, fills the rest of its column and finds the largest font size that
 * fits, by binary search. It does not scale text on other pages.
 */
export function FitToContainer(
  { maxScale = 1.4, children }: { children: ComponentChildren; maxScale?: number },
) {
  const containerRef = useRef<HTMLDivElement>(null);
  useLayoutObserver(containerRef, (container) => {
    if (!container.closest(".projector-layout")) return;
    const content = container.firstElementChild as HTMLElement;
    const tryScale = (scale: number) => {
      content.style.fontSize = `${scale}em`;
      return content.offsetHeight <= container.clientHeight && content.offsetWidth <= container.clientWidth;
    };
    let [lowerBound, upperBound] = [MIN_SCALE, maxScale];
    if (tryScale(maxScale)) return;
    while (upperBound - lowerBound > 0.02) {
      const midpoint = (lowerBound + upperBound) / 2;
      if (tryScale(midpoint)) lowerBound = midpoint;
      else upperBound = midpoint;
    }
    tryScale(lowerBound);
  });
  return (
    <div class="fit-to-container" ref={containerRef}>
      <div class="stack">{children}</div>
    </div>
  );
}
