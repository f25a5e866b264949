// The form in which a player changes their name or leaves the workshop, during any activity.
import { useState } from "preact/hooks";
import { t } from "../../i18n/translate.ts";
import { getSection } from "../../net/sections.ts";
import { forgetSeat } from "../../state/seat-token.ts";
import { useSection, useSession } from "../../state/session.tsx";
import { ConfirmButton } from "../../ui/confirm-prompt.tsx";
import { TextField } from "../../ui/field.tsx";
import { Form } from "../../ui/form.tsx";

export function OwnSeatForm() {
  const { view, dispatchCommand } = useSession();
  const { code } = useSection("room");
  const [nameDraft, setNameDraft] = useState<string>();
  const name = nameDraft ?? getSection(view, "seat").name;
  const submitName = async () =>
    await dispatchCommand({ type: "rename-self", name: name.trim() }) && setNameDraft(undefined);
  return (
    <>
      <Form className="row fields" onSubmit={submitName}>
        <TextField id="own-name" label={t("seat.name")} value={name} onTextChange={setNameDraft} />
        <button type="submit" disabled={nameDraft === undefined}>{t("seat.rename")}</button>
      </Form>
      <ConfirmButton
        label={t("seat.leave")}
        question={t("seat.leave-question")}
        onPress={async () => await dispatchCommand({ type: "leave" }) && forgetSeat(code)}
      />
    </>
  );
}
