// Whether any object awaits a ruling because teams measured it differently.

import { getSection, type View } from "../../net/sections.ts";

export function hasOpenDispute(view: View): boolean {
  return getSection(view, "disputes").open.length > 0;
}
