// The one-line description of a run's current stage.

import { areLinesEqual } from "../../i18n/equation.ts";
import { t } from "../../i18n/translate.ts";
import type { MessageKey } from "../../locales/keys.ts";
import type { Run } from "../../net/sections.ts";
import type { Comparison, RoundView, SettledRound } from "../../protocol.gen.ts";

function describeOutcome({ outcome }: Comparison): string {
  return t(`outcome.${outcome}`);
}

function describeLineChange({ by, line, result }: SettledRound): string {
  return t(by === "skipped" ? "move.skipped" : areLinesEqual(line, result) ? "move.stays" : "move.moves");
}

function getPairedHeadline({ stage, last }: RoundView): string {
  if (stage.type === "revealed") {
    return t(stage.comparison.groups.length ? "paired.diverged" : "paired.unanswered");
  }
  return stage.type === "moved"
    ? `${
      t(
        last!.outcome === "uncompared"
          ? "paired.uncompared"
          : last!.by === "agreement"
          ? "paired.agreed"
          : "paired.settled",
      )
    } ${describeLineChange(last!)}`
    : t("paired.finished");
}

/** Return the headline for the run's stage. `workingMessageKey` is the message for the "working" stage. */
export function getRunHeadline({ round, board }: Run, workingMessageKey: MessageKey): string {
  const { stage } = round;
  if (board.paired && stage.type !== "working") return getPairedHeadline(round);
  switch (stage.type) {
    case "working":
      return round.sent_back ? `${t("stage.sent-back")} ${t(workingMessageKey)}` : t(workingMessageKey);
    case "with-machine":
      return t("stage.with-machine");
    case "revealed":
      if (stage.held) return t("stage.held");
      return `${describeOutcome(stage.comparison)} ${
        t(stage.comparison.groups.length ? "stage.to-oracle" : "stage.to-host")
      }`;
    case "moved":
      return `${
        round.last!.by === "agreement" ? describeOutcome(stage.comparison) : t(`ruler.${round.last!.by}`)
      } ${describeLineChange(round.last!)}`;
    case "finished":
      return t(
        stage.machine && !stage.machine.separated ? "ending.machine-gave-up" : `ending.${stage.ending}`,
      );
  }
}
