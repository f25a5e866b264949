// How the agenda and the clicker treat measuring.

import { getSection } from "../../net/sections.ts";
import type { AgendaRules } from "../../state/agenda-rules.ts";
import { hasOpenDispute } from "./open-disputes.ts";

const MIN_CARD_COUNT = 8;

export const MEASURING_AGENDA_RULES: AgendaRules = {
  // Only furniture can be measured.
  isAvailable: (view) => getSection(view, "bag").graph.subject === null,
  isComplete: (view) => getSection(view, "setup").cards.length >= MIN_CARD_COUNT && !hasOpenDispute(view),
  // Teams may be halfway through a measurement, however full the bag is.
  blocksClickerExit: true,
};
