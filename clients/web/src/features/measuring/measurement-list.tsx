// The team's measurements that are not indexed yet. Each can be corrected or discarded.
import { useState } from "preact/hooks";
import { formatDecimal } from "../../i18n/format.ts";
import { t } from "../../i18n/translate.ts";
import { getSection } from "../../net/sections.ts";
import type { Measurement } from "../../protocol.gen.ts";
import { useDraft } from "../../state/drafts.ts";
import { getRequiredField } from "../../state/section-field.ts";
import { useSection, useSession } from "../../state/session.tsx";
import { Button } from "../../ui/button.tsx";
import { ConfirmButton } from "../../ui/confirm-prompt.tsx";
import { Form } from "../../ui/form.tsx";
import { KeypadProvider } from "../../ui/number-field.tsx";
import { useConfirmableCommand } from "../../ui/use-confirmable-command.tsx";
import { canDoJob } from "../room/members.ts";
import { getObjectName } from "./disputes.tsx";
import { SizeFields, UnitPicker } from "./measurement-form.tsx";

export function formatSizes({ sizes, unit }: Measurement): string {
  const [height, width, depth] = sizes.map(formatDecimal);
  return t("index.measured", { height, width, depth, unit: t(`unit.${unit}`) });
}

/** Explains why the team's submitted cards are not yet in the bag. */
export function PendingCards() {
  const { view } = useSession();
  const survey = useSection("survey");
  const pendingObjects = survey.objects.filter(({ object_id, teams, status }) =>
    (status === "waiting" || status === "disputed") &&
    teams.includes(getRequiredField(view, "seat", "team")) &&
    !getSection(view, "tray").measurements.some((entry) => entry.object_id === object_id)
  );
  return (
    <div role="status" class="muted">
      {pendingObjects.map((entry) => (
        <p key={entry.object_id}>
          {t(entry.status === "disputed" ? "tray.disputed" : "tray.awaiting", { name: getObjectName(entry) })}
        </p>
      ))}
    </div>
  );
}

/** `onDiscard` is called with the object's id before its measurement is discarded. */
export function MeasurementList({ onDiscard }: { onDiscard: (objectId: number) => void }) {
  const { view, dispatchCommand } = useSession();
  const { measurements } = useSection("tray");
  const [editedId, setEditedId] = useState<number>();
  if (!measurements.length) return null;
  return (
    <section class="panel stack measurement-list">
      <h2>{t("tray.title")}</h2>
      {measurements.map((measurement) => {
        const { object_id } = measurement;
        const name = getObjectName(measurement);
        return (
          <div key={object_id} class="stack" role="group" aria-label={name}>
            <p>
              <b dir="auto">{name}</b> <span class="muted">{formatSizes(measurement)}</span>
            </p>
            {editedId === object_id
              ? <CorrectionForm measurement={measurement} onClose={() => setEditedId(undefined)} />
              : (
                <div class="row">
                  {canDoJob(view, "measurer") && (
                    <Button
                      variant="quiet"
                      onPress={() => setEditedId(object_id)}
                    >
                      {t("tray.correct")}
                    </Button>
                  )}
                  <ConfirmButton
                    label={t("tray.discard")}
                    question={t("tray.discard-question", { name })}
                    onPress={() => (onDiscard(object_id),
                      dispatchCommand({ type: "discard-measurement", object_id }))}
                  />
                </div>
              )}
          </div>
        );
      })}
    </section>
  );
}

function CorrectionForm({ measurement, onClose }: { measurement: Measurement; onClose: () => void }) {
  const { object_id, unit, sizes } = measurement;
  const [height, width, depth] = sizes.map(formatDecimal);
  const initialDraft = { unit, height, width, depth };
  const [draft, setDraft] = useDraft("correction", [object_id, unit, ...sizes].join("/"), initialDraft);
  const { sendConfirmable, confirmPrompt, dismissPrompt } = useConfirmableCommand();
  const updateDraft = (
    changes: Partial<typeof draft>,
  ) => (dismissPrompt(), setDraft((current) => ({ ...current, ...changes })));
  return (
    <KeypadProvider>
      <Form
        className="stack"
        onSubmit={() => sendConfirmable({ type: "measure", object_id, ...draft }, { onDone: onClose })}
      >
        <SizeFields idPrefix="corrected" sizes={draft} unit={draft.unit} onChange={updateDraft} />
        <UnitPicker unit={draft.unit} onSelect={(unit) => updateDraft({ unit })} />
        {confirmPrompt || (
          <div class="row">
            <button type="submit" class="primary">{t("tray.save")}</button>
            <Button variant="quiet" onPress={() => (setDraft(() => initialDraft), onClose())}>
              {t("cancel")}
            </Button>
          </div>
        )}
      </Form>
    </KeypadProvider>
  );
}
