// Card and label names, truncated so that user-supplied text fits in a sentence on the projector.
import { truncateText } from "./format.ts";
import { getCardName, getLabelName } from "./names.ts";

export function getShortCardName(...args: Parameters<typeof getCardName>): string {
  return truncateText(getCardName(...args), 30);
}

export function getShortLabelName(...args: Parameters<typeof getLabelName>): string {
  return truncateText(getLabelName(...args), 20);
}
