// The public view of a match in each phase: the teams' bags, then their runs, then the test.
import { t } from "../../i18n/translate.ts";
import { getSection, listRuns, type View } from "../../net/sections.ts";
import { getRequiredField, useRequiredField } from "../../state/section-field.ts";
import { useSession } from "../../state/session.tsx";
import { CardSlots } from "../../ui/card-slots.tsx";
import { Instructions } from "../../ui/instructions.tsx";
import { RunGrid } from "../training/run-grid.tsx";
import { MatchTest } from "./match-test.tsx";

const MAX_VISIBLE_BAGS = 24;
const RULES = [
  ["bag", "bag"],
  ["train", "graph"],
  ["apart", { path: "M2 7h14v26H2zm22 0h14v26H24zM6 14h6m-6 6h6m16-6h6m-6 6h6M20 3v4m0 6v4m0 6v4m0 6v4" }],
  ["test", { path: "M9 4h22v32H9zm6 11c0-7 10-7 10 0 0 4-5 4-5 9m0 5v.5" }],
] as const;

export function getMatchHeadline(view: View): string {
  const { phase, trial } = getRequiredField(view, "match", "match");
  const cardNumber = trial?.graph.cards.length;
  return phase === "testing" && cardNumber
    ? t("match.card", { number: cardNumber, count: trial.count })
    : t(`match.${phase}`);
}

export function MatchOverview() {
  const { view } = useSession();
  const { phase, trial, bags, budget, most_cards } = useRequiredField("match", "match");
  if (trial) return <MatchTest trial={trial} isOver={phase === "over"} />;
  if (phase === "training") {
    return (
      <RunGrid
        runs={listRuns(view).filter(({ round }) =>
          getSection(view, "roster").teams.some(({ run }) => run === round.run)
        )}
      />
    );
  }
  const teams = getSection(view, "roster").teams.filter(({ members }) => members.length).slice(
    0,
    MAX_VISIBLE_BAGS,
  );
  return (
    <div class="scene columns">
      <MatchRules budget={budget} />
      <ul class="own-bags" data-size={teams.length > 12 ? "small" : teams.length > 4 ? "medium" : "large"}>
        {teams.map(({ team }) => {
          const cardCount = bags.find(([bagTeam]) => bagTeam === team)?.[1] ?? 0;
          return (
            <li key={team} class="panel">
              <h2>{t("team.name", { team })}</h2>
              <CardSlots filledCount={cardCount} capacity={most_cards} />
              <span class="visually-hidden">{t("collect.cards", { count: cardCount })}</span>
            </li>
          );
        })}
      </ul>
    </div>
  );
}

export function MatchRules({ budget }: { budget: number }) {
  return (
    <Instructions
      steps={RULES.map(([rule, icon]) => [icon, t(`match.rule.${rule}`, { count: budget })])}
    />
  );
}
