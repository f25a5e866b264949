// The next run's budget of corrections, and the teams that it is for.
import { formatTeams } from "../../i18n/names.ts";
import { t } from "../../i18n/translate.ts";
import { useDraft } from "../../state/drafts.ts";
import { useSection, useSession } from "../../state/session.tsx";
import { Checkbox } from "../../ui/checkbox.tsx";
import { CollapsibleSection } from "../../ui/collapsible-section.tsx";
import { Field } from "../../ui/field.tsx";
import { IntegerField } from "../../ui/integer-field.tsx";
import { BUDGET_LIMITS, parseBudget } from "../bag/budget.ts";

const DEFAULT_REQUIRED_BUDGET = "8";
const MAX_NAMED_TEAMS = 6;

export function useRunConfig() {
  const { dispatchCommand } = useSession();
  const setup = useSection("setup");
  const roster = useSection("roster");
  const { code } = useSection("room");
  const isBudgetRequired = setup.obstacle === "needs-budget";
  // A budget that was typed for an inseparable bag does not carry over to a separable one, nor the reverse.
  const [typedBudget, setTypedBudget] = useDraft<string | null>(
    "budget",
    `${code}/${isBudgetRequired}`,
    null,
  );
  const [uncheckedTeams, setUncheckedTeams] = useDraft<number[]>("excluded-teams", code, []);
  const budgetText = typedBudget ?? (isBudgetRequired ? DEFAULT_REQUIRED_BUDGET : "");
  const budget = parseBudget(budgetText);
  const freeTeams = roster.teams.filter((team) => team.run === null).map(({ team }) => team);
  const teams = freeTeams.filter((team) => !uncheckedTeams.includes(team));
  return {
    freeTeams,
    teams,
    isBudgetRequired,
    budgetText,
    budget,
    isBudgetValid: budget !== undefined && (budget !== null || !isBudgetRequired),
    setBudgetText: (text: string) => setTypedBudget(() => text),
    toggleTeam: (team: number) =>
      setUncheckedTeams((current) =>
        current.includes(team) ? current.filter((otherTeam) => otherTeam !== team) : [...current, team]
      ),
    async startRun() {
      if (!await dispatchCommand({ type: "start-run", teams, budget })) return;
      setUncheckedTeams(() => []);
      setTypedBudget(() => null);
    },
  };
}

export type RunConfig = ReturnType<typeof useRunConfig>;

export function RunConfigForm({ config }: { config: RunConfig }) {
  const { freeTeams, teams, isBudgetRequired, budgetText, budget, isBudgetValid } = config;
  const excludedTeams = freeTeams.filter((team) => !teams.includes(team));
  const budgetField = (
    <Field label={t("setup.budget")}>
      <IntegerField id="budget" {...BUDGET_LIMITS} value={budgetText} onTextChange={config.setBudgetText} />
    </Field>
  );
  // The section may be collapsed, so values that differ from the defaults are summarised outside it.
  const summary = [
    budget && !isBudgetRequired && t("setup.budget-summary", { count: budget }),
    excludedTeams.length &&
    t("setup.teams-summary", {
      teams: formatTeams(excludedTeams.slice(0, MAX_NAMED_TEAMS), excludedTeams.length),
    }),
  ].filter(Boolean).join(" ");
  return (
    <>
      {isBudgetRequired && budgetField}
      <CollapsibleSection title={t("setup.options")} open={!isBudgetRequired && !isBudgetValid}>
        {!isBudgetRequired && budgetField}
        <p class="muted">{t("setup.teams")}</p>
        <div class="row">
          {freeTeams.map((team) => (
            <Checkbox
              key={team}
              label={t("team.name", { team })}
              checked={teams.includes(team)}
              onToggle={() => config.toggleTeam(team)}
            />
          ))}
        </div>
      </CollapsibleSection>
      {summary && <p class="callout run-config-summary">{summary}</p>}
    </>
  );
}
