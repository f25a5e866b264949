// The host's screen before a run: the card editor, the draw settings and the start button.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { GraphView } from "../../graph/graph-view.tsx";
import { formatList } from "../../i18n/format.ts";
import { getCardName } from "../../i18n/names.ts";
import { t } from "../../i18n/translate.ts";
import { getSection, type View } from "../../net/sections.ts";
import { useSection, useSession } from "../../state/session.tsx";
import { Button } from "../../ui/button.tsx";
import { ConfirmPrompt } from "../../ui/confirm-prompt.tsx";
import { KeypadProvider } from "../../ui/number-field.tsx";
import { PageHeading } from "../../ui/page-heading.tsx";
import { BUDGET_LIMITS } from "../bag/budget.ts";
import { CardEditor, useCardDraft } from "../bag/card-editor.tsx";
import { describeProposal, listProposedExercises } from "../exercises/proposed-exercises.ts";
import { DisputeForm } from "../measuring/disputes.tsx";
import { hasJobFailed } from "../room/failed-jobs.tsx";
import { type DrawSettings, DrawSettingsForm, useDrawSettings } from "./draw-settings-form.tsx";
import { type RunConfig, RunConfigForm, useRunConfig } from "./run-config-form.tsx";

/** Return why the run cannot start as the screen shows it, or undefined if it can. */
function findBlocker(view: View, drawSettings: DrawSettings, config: RunConfig) {
  const { obstacle } = getSection(view, "setup");
  if (getSection(view, "disputes").open.length) return "disputes";
  if (obstacle === "empty-bag" && getSection(view, "bag").graph.subject) return "empty-bag-other-subject";
  if (obstacle && obstacle !== "needs-budget") return obstacle;
  if (!config.isBudgetValid) return "bad-budget";
  if (!config.teams.length) return "no-teams";
  if (drawSettings.mode !== "planned") return;
  // The plan's start line depends on the rate, and is shown before it is used.
  if (drawSettings.isChanged) return "rate-changed";
  if (getSection(view, "outlook").plan) return;
  return getSection(view, "outlook").ready || hasJobFailed(view, "plan") ? "no-plan" : "planning";
}

/** Return what the host should know about a run that can start. */
function findWarning(view: View, drawSettings: DrawSettings) {
  if (getSection(view, "setup").obstacle) return getSection(view, "setup").obstacle;
  const isSeparated = drawSettings.mode !== "planned" && !drawSettings.isChanged &&
    getSection(view, "setup").right === getSection(view, "bag").graph.cards.length;
  return isSeparated ? "separated" : undefined;
}

/** Set `isNested` on a screen that already has a page heading. */
export function RunSetup({ isNested, children }: { isNested?: boolean; children?: ComponentChildren }) {
  const { view } = useSession();
  const setup = useSection("setup");
  const lab = useSection("lab");
  const kit = useSection("kit");
  const { graph } = useSection("bag");
  const { conflict, obstacle } = setup;
  const drawSettings = useDrawSettings();
  const config = useRunConfig();
  const cardDraft = useCardDraft();
  const [isConfirming, setConfirming] = useState(false);
  const blocker = findBlocker(view, drawSettings, config);
  const problem = blocker ?? findWarning(view, drawSettings);
  const proposedExercises = lab.armed.length ? [] : listProposedExercises(view);
  const heading = !problem && proposedExercises.length
    ? describeProposal(proposedExercises)
    : t(`setup.${problem ?? "ready"}`, BUDGET_LIMITS);
  // The kit is rendered from the server's state, so it is offered only while that equals the screen's.
  const isKitCurrent = kit.rounds.length > 0 && drawSettings.thread && !drawSettings.isChanged &&
    config.isBudgetValid;

  async function startRun() {
    if (!drawSettings.isChanged || await drawSettings.submitLine()) await config.startRun();
    setConfirming(false);
  }

  const startControl = isConfirming && cardDraft.isUnsaved && !blocker
    ? (
      <ConfirmPrompt
        question={t("setup.unsaved-card")}
        confirmLabel={t("setup.start-anyway")}
        onConfirm={startRun}
        onCancel={() => setConfirming(false)}
      />
    )
    : (
      <Button
        variant={proposedExercises.length ? undefined : "primary"}
        disabled={blocker !== undefined}
        onPress={() => cardDraft.isUnsaved ? setConfirming(true) : startRun()}
      >
        {t("setup.start")}
      </Button>
    );
  return (
    <KeypadProvider>
      {isNested
        ? (
          <div class="page-heading">
            <h2>{heading}</h2>
            {startControl}
          </div>
        )
        : <PageHeading text={heading}>{startControl}</PageHeading>}
      {children}
      <DisputeForm />
      <div class="columns">
        <section class="stack panel">
          <h2>{t("setup.bag")}</h2>
          <CardEditor draft={cardDraft} />
        </section>
        <section class="stack panel">
          <h2>{t("setup.run")}</h2>
          <div class="graph-panel">
            <GraphView graph={graph} thread={drawSettings.thread} markedIndices={conflict} />
          </div>
          {conflict.length > 0 && (
            <p class="callout">
              {t("setup.conflict", {
                cards: formatList(conflict.map((index) => getCardName(graph.cards[index]))),
              })}
            </p>
          )}
          {graph.subject && !obstacle && !setup.cards.some(({ aside }) => aside) && (
            <p class="muted">{t("setup.nothing-aside")}</p>
          )}
          <DrawSettingsForm settings={drawSettings} />
          <RunConfigForm config={config} />
          {isKitCurrent && (
            <a
              class="kit-link"
              href={`kit?code=${getSection(view, "room").code}${
                config.budget ? `&budget=${config.budget}` : ""
              }`}
              target="_blank"
            >
              {t("kit.open")}
            </a>
          )}
        </section>
      </div>
    </KeypadProvider>
  );
}
