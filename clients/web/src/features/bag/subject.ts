// Whether the workshop classifies something other than furniture.

import { getSection, listRuns, type View } from "../../net/sections.ts";

/** Return whether the line that the room trained last, or else the bag, is about something other than furniture. */
export function hasOtherSubject(view: View): boolean {
  // A match is always played with furniture.
  if (getSection(view, "room").activity === "match") return false;
  const trainedModel = getSection(view, "room").activity === "predict"
    ? getSection(view, "prediction").prediction
    : listRuns(view).pop()?.board;
  return (trainedModel ?? getSection(view, "bag")).graph.subject !== null;
}
