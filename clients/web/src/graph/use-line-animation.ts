// A hook that animates a line to new coefficients.
import { useEffect, useRef, useState } from "preact/hooks";
import type { Coefficients } from "./geometry.ts";

const ANIMATION_DURATION_MS = 1400;

/**
 * Return the `line` to draw now, in a damped oscillation towards `target`. `slack` is its curvature, which is
 * 0 at rest.
 */
export function useLineAnimation(target: Coefficients): { line: Coefficients; slack: number } {
  const [animationState, setAnimationState] = useState({ line: target, slack: 0 });
  const stateRef = useRef(animationState);
  stateRef.current = animationState;

  useEffect(() => {
    const startLine = stateRef.current.line;
    // All zeros means that there was no line, so the animation has no starting point.
    if (
      startLine.join() === target.join() || !startLine.some(Boolean) || document.hidden ||
      matchMedia("(prefers-reduced-motion)").matches
    ) {
      return setAnimationState({ line: target, slack: 0 });
    }
    const startedAtMs = performance.now();
    let frameRequestId = requestAnimationFrame(function renderFrame() {
      const progress = (performance.now() - startedAtMs) / ANIMATION_DURATION_MS;
      if (progress >= 1) return setAnimationState({ line: target, slack: 0 });
      const damping = (1 - progress) ** 3;
      const interpolationFactor = 1 - damping * Math.cos(7 * progress);
      const line = startLine.map((value, index) =>
        value + interpolationFactor * (target[index] - value)
      ) as Coefficients;
      setAnimationState({ line, slack: damping * Math.sin(19 * progress) });
      frameRequestId = requestAnimationFrame(renderFrame);
    });
    return () => cancelAnimationFrame(frameRequestId);
  }, target);
  return animationState;
}
