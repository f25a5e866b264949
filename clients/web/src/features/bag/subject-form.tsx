// Forms for the bag's subject (its label and feature names) and for the rounding of its cards.
import { t } from "../../i18n/translate.ts";
import { getSection } from "../../net/sections.ts";
import type { Subject } from "../../protocol.gen.ts";
import { useDraft } from "../../state/drafts.ts";
import { useSection, useSession } from "../../state/session.tsx";
import { Button } from "../../ui/button.tsx";
import { ConfirmButton } from "../../ui/confirm-prompt.tsx";
import { TextField } from "../../ui/field.tsx";
import { Form } from "../../ui/form.tsx";
import { Select } from "../../ui/select.tsx";

export function SubjectForm() {
  const { dispatchCommand } = useSession();
  const room = useSection("room");
  const { subject } = useSection("bag").graph;
  const { cards, decimals } = useSection("setup");
  const draftScope = JSON.stringify([room.code, subject]);
  const [draft, setDraft] = useDraft<Subject>(
    "subject",
    draftScope,
    subject ?? { positive: "", negative: "", x: "", y: "" },
  );
  // Readings of another subject are not sizes in metres, so no card is carried over.
  const resetToFurniture = () => dispatchCommand({ type: "fill-bag", subject: null, cards: [] });
  return (
    <>
      <p class="muted">{t("subject.about")}</p>
      <Form
        className="field-grid"
        onSubmit={() => dispatchCommand({ type: "describe-bag", subject: draft, decimals })}
      >
        {(["positive", "negative", "x", "y"] as const).map((field) => (
          <TextField
            key={field}
            id={`subject-${field}`}
            label={t(`subject.${field}`)}
            value={draft[field]}
            onTextChange={(text) => setDraft((current) => ({ ...current, [field]: text }))}
          />
        ))}
        <div class="row">
          <button type="submit">{t("subject.use")}</button>
          {subject && (cards.length
            ? (
              <ConfirmButton
                label={t("subject.furniture")}
                question={t("subject.furniture-question")}
                onPress={resetToFurniture}
              />
            )
            : <Button variant="quiet" onPress={resetToFurniture}>{t("subject.furniture")}</Button>)}
        </div>
      </Form>
    </>
  );
}

export function RoundingSelect() {
  const { view, dispatchCommand } = useSession();
  const setup = useSection("setup");
  return (
    <Select
      label={t("subject.rounding")}
      value={setup.decimals}
      options={[1, 2, 3, 4].map((count) => [count, t("subject.decimals", { count })])}
      onSelect={(decimals) =>
        dispatchCommand({ type: "describe-bag", subject: getSection(view, "bag").graph.subject, decimals })}
    />
  );
}
