// A hook for components that measure their own layout.

import type { RefObject } from "preact";
import { useLayoutEffect } from "preact/hooks";

type ElementRef = RefObject<HTMLElement | null>;

/** Call `onLayout` after every render, and whenever the element is resized. */
export function useLayoutObserver(elementRef: ElementRef, onLayout: (element: HTMLElement) => void): void {
  useLayoutEffect(() => onLayout(elementRef.current!));
  useLayoutEffect(() => {
    const element = elementRef.current!, observer = new ResizeObserver(() => onLayout(element));
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
}
