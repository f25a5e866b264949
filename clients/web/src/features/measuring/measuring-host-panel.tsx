// The host's screen while the room measures.
import { formatTeams } from "../../i18n/names.ts";
import { t } from "../../i18n/translate.ts";
import { getSection, type View } from "../../net/sections.ts";
import type { MeasurementSettings } from "../../protocol.gen.ts";
import { useSection, useSession } from "../../state/session.tsx";
import { useOptimisticSettings } from "../../state/use-optimistic-settings.ts";
import { Button } from "../../ui/button.tsx";
import { Checkbox } from "../../ui/checkbox.tsx";
import { KeypadProvider } from "../../ui/number-field.tsx";
import { PageHeading } from "../../ui/page-heading.tsx";
import { Select } from "../../ui/select.tsx";
import { BagGraph } from "../bag/bag-graph.tsx";
import { CardEditor, useCardDraft } from "../bag/card-editor.tsx";
import { DisputeForm, getObjectName } from "./disputes.tsx";

export function MeasuringHostPanel() {
  const { dispatchCommand } = useSession();
  const survey = useSection("survey");
  const disputes = useSection("disputes");
  const cardDraft = useCardDraft();
  const waitingObjects = survey.objects.filter(({ status }) => status === "waiting");
  const { obstacle } = useSection("setup");
  return (
    <>
      <PageHeading text={t(disputes.open.length ? "host.dispute" : "host.collect")} />
      <DisputeForm />
      <KeypadProvider>
        <div class="columns">
          <section class="stack panel">
            <h2>{t("setup.bag")}</h2>
            <CardEditor draft={cardDraft} isMeasuring />
          </section>
          <div class="stack">
            <section class="stack panel">
              <BagGraph />
              {obstacle === "needs-budget" && <p class="callout">{t("setup.needs-budget")}</p>}
              <ul>
                {waitingObjects.map((object) => (
                  <li key={object.object_id} class="row space-between">
                    <span>
                      <bdi>{getObjectName(object)}</bdi>{" "}
                      <span class="muted">{t("host.measured-by", { teams: formatTeams(object.teams) })}</span>
                    </span>
                    <Button
                      variant="quiet"
                      onPress={() => dispatchCommand({ type: "drop-object", object_id: object.object_id })}
                    >
                      {t("dispute.drop")}
                    </Button>
                  </li>
                ))}
              </ul>
            </section>
            <MeasuringSettingsForm />
          </div>
        </div>
      </KeypadProvider>
    </>
  );
}

function MeasuringSettingsForm() {
  const survey = useSection("survey");
  const [measuring, updateSettings] = useOptimisticSettings<MeasurementSettings>(
    survey.measuring,
    (measuring) => ({ type: "set-measuring", measuring }),
  );
  const { where, overall, twice, tolerance } = measuring;
  return (
    <section class="stack panel">
      <h2>{t("rules.title")}</h2>
      <div class="field-grid">
        <Select
          label={t("rules.where")}
          value={where}
          options={(["both", "room", "showroom"] as const).map((option) => [option, t(`rules.${option}`)])}
          onSelect={(where) => updateSettings({ where })}
        />
        <Select
          label={t("rules.height")}
          value={overall}
          options={[[false, t("rules.surface")], [true, t("rules.overall")]]}
          onSelect={(overall) => updateSettings({ overall })}
        />
        <Checkbox
          label={t("rules.twice")}
          checked={twice}
          onToggle={() => updateSettings({ twice: !twice })}
        />
        <Select
          label={t("rules.tolerance")}
          value={tolerance}
          options={[...new Set([5, 10, 20, 30, tolerance])].map((
            percent,
          ) => [percent, t("rules.per-cent", { count: percent })])}
          onSelect={(tolerance) => updateSettings({ tolerance })}
        />
      </div>
    </section>
  );
}

/** Return a warning if some measurements have not been turned into cards yet. */
export function describeUnindexedMeasurements(view: View): string | undefined {
  const unindexedCount = getSection(view, "survey").unindexed;
  return unindexedCount ? t("agenda.unindexed", { count: unindexedCount }) : undefined;
}
