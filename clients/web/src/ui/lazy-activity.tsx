// Renders a part of a player's screen from the lazy "activities" bundle.
import type { ComponentChildren } from "preact";
import { type Bundle, LazyBundle } from "./lazy-bundle.tsx";
import { PageHeading } from "./page-heading.tsx";

type Props = {
  render: (bundle: Bundle<"activities">) => ComponentChildren;
  /** The screen already has a heading, so the fallback is a paragraph. */
  isSecondary?: boolean;
};

export function LazyActivity({ render, isSecondary }: Props) {
  const renderFallback = (text: string) =>
    isSecondary ? <p class="muted">{text}</p> : <PageHeading text={text} />;
  return <LazyBundle name="activities" render={render} renderFallback={renderFallback} />;
}
