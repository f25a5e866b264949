// The rules that a feature provides to the agenda and to the presenter's clicker (a presentation remote).

import type { View } from "../net/sections.ts";
import type { Command } from "../protocol.gen.ts";

/** Forwards or backwards. */
export type Direction = 1 | -1;

export type AgendaRules = {
  /** Return whether the activity can begin. By default it always can. */
  isAvailable?: (view: View) => boolean;
  /** Return whether the activity has nothing more to ask of the host. The default is true. */
  isComplete?: (view: View) => boolean;
  /** Return the command that a clicker sends within the activity, or undefined at either end of it. */
  findClickerCommand?: (view: View, direction: Direction, workshopTimeMs: number) => Command | undefined;
  /** Players only watch, so a clicker may go back from this activity to the previous step. */
  isPresentation?: boolean;
  /** A clicker never leaves this activity. */
  blocksClickerExit?: boolean;
  /** A clicker never goes back to this activity. */
  blocksClickerReturn?: boolean;
  /** An inquiry follows this activity if any of its runs was tampered with. */
  hasRuns?: boolean;
};
