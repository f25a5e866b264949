// A hook that tracks the size of an element.

import type { RefObject } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

/**
 * Return the element's size and font size in pixels, so that an SVG can be drawn without scaling its text.
 */
export function useElementSize(
  elementRef: RefObject<HTMLElement | null>,
): { width: number; height: number; em: number } {
  const [size, setSize] = useState({ width: 0, height: 0, em: 16 });
  useLayoutEffect(() => {
    const element = elementRef.current!;
    const measureElement = () =>
      setSize({
        width: element.clientWidth,
        height: element.clientHeight,
        em: parseFloat(getComputedStyle(element).fontSize),
      });
    const observer = new ResizeObserver(measureElement);
    observer.observe(element);
    measureElement();
    return () => observer.disconnect();
  }, []);
  return size;
}
