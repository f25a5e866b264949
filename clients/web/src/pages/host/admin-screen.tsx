// Creating, reopening and deleting workshops.
import { useLayoutEffect, useState } from "preact/hooks";
import { localStore } from "../../browser/storage.ts";
import { formatDateTime, formatWorkshopCode } from "../../i18n/format.ts";
import { t, translateLessonText } from "../../i18n/translate.ts";
import { getSection } from "../../net/sections.ts";
import type { DeskView } from "../../protocol.gen.ts";
import { useDraft } from "../../state/drafts.ts";
import { forgetLastWorkshop } from "../../state/seat-token.ts";
import { useSection, useSession } from "../../state/session.tsx";
import { Button } from "../../ui/button.tsx";
import { ConfirmButton } from "../../ui/confirm-prompt.tsx";
import { Field, TextField } from "../../ui/field.tsx";
import { Form } from "../../ui/form.tsx";
import { IntegerField } from "../../ui/integer-field.tsx";
import { PageHeading } from "../../ui/page-heading.tsx";
import { Preferences } from "../../ui/preferences.tsx";
import { type LessonChoice, LessonPicker, readLessonFile } from "./lesson-picker.tsx";
import { WorkshopImport } from "./workshop-import.tsx";

function openWorkshop(adminView: DeskView, code: string): void {
  localStore.set(`host:${code}`, adminView.workshops.find((workshop) => workshop.code === code)?.token);
  location.assign(`host?code=${code}`);
}

export function AdminScreen() {
  const { connection } = useSession();
  const adminView = useSection("desk");

  // The sign-in link is single-use, so reconnections and later visits use the token issued in exchange for
  // it.
  useLayoutEffect(() => {
    connection.credentials = { role: "desk", token: adminView.token };
    localStore.set("desk", adminView.token);
  }, [adminView.token]);

  return (
    <main class="admin-screen">
      <header class="header-bar">
        <b class="wordmark">{t("product")}</b>
        <a href="check">{t("check.link")}</a>
        <Preferences />
      </header>
      <div class="stack">
        <PageHeading text={t(adminView.workshops.length ? "desk.prompt" : "desk.first")} />
        <NewWorkshopForm />
      </div>
      <WorkshopList />
    </main>
  );
}

function NewWorkshopForm() {
  const { connection, view, dispatchCommand, showRefusal } = useSession();
  const [title, setTitle] = useDraft("title", "", "");
  const [teamCountText, setTeamCountText] = useDraft("teams", "", "");
  const [lesson, setLesson] = useState<LessonChoice>("classroom");
  const [lessonError, setLessonError] = useState<{ lesson: LessonChoice; message: string }>();

  async function handleSubmit() {
    if (getSection(view, "desk").page) await dispatchCommand({ type: "list-workshops", page: 0 });
    const lessonSource = lesson instanceof File
      ? await readLessonFile(lesson, getSection(view, "desk").token)
      : { lesson };
    if ("error" in lessonSource) return setLessonError({ lesson, message: lessonSource.error });
    const reply = await connection.sendCommand({
      type: "create-workshop",
      title,
      teams: +teamCountText || null,
      ...lessonSource,
    });
    if (reply.type === "refused") return showRefusal(reply.refusal);
    setTitle(() => "");
    setTeamCountText(() => "");
    openWorkshop(getSection(connection.view, "desk"), reply.code!);
    await new Promise(() => {}); // Never resolves, so the form stays busy until the page unloads.
  }

  return (
    <>
      <LessonPicker selectedLesson={lesson} onSelect={setLesson} />
      {lessonError?.lesson === lesson && <p class="callout" role="alert">{lessonError.message}</p>}
      <Form className="panel row fields" onSubmit={handleSubmit}>
        <TextField
          id="title"
          label={t("desk.title")}
          placeholder={t("desk.title-hint")}
          value={title}
          onTextChange={(text) => setTitle(() => text)}
        />
        <Field label={t("desk.teams")}>
          <IntegerField
            id="teams"
            placeholder={lesson ? t("lesson.teams") : "2"}
            min={2}
            max={300}
            value={teamCountText}
            onTextChange={(text) => setTeamCountText(() => text)}
          />
        </Field>
        <button type="submit" class="primary">{t("desk.create")}</button>
      </Form>
    </>
  );
}

function WorkshopList() {
  const { connection, dispatchCommand } = useSession();
  const adminView = useSection("desk");
  const showPage = (page: number) => dispatchCommand({ type: "list-workshops", page });

  async function deleteWorkshop(code: string) {
    if (!await dispatchCommand({ type: "delete-workshop", code })) return;
    localStore.set(`host:${code}`, undefined);
    forgetLastWorkshop(code);
  }

  return (
    <section class="stack workshops">
      <h2>{t("desk.yours")}</h2>
      {!adminView.workshops.length && <p class="empty-state">{t("desk.none")}</p>}
      <ul class="stack">
        {adminView.workshops.map(({ code, title, created }) => (
          <li key={code} class="panel">
            <h3 dir="auto">{translateLessonText(title) || t("desk.untitled")}</h3>
            <p class="muted">{formatWorkshopCode(code)} · {formatDateTime(created)}</p>
            <div class="row space-between">
              <Button onPress={() => openWorkshop(adminView, code)}>{t("desk.open")}</Button>
              <ConfirmButton
                label={t("desk.delete")}
                question={t("desk.delete-question")}
                onPress={() => deleteWorkshop(code)}
              />
            </div>
          </li>
        ))}
      </ul>
      <div class="row">
        {adminView.page > 0 && <Button onPress={() => showPage(adminView.page - 1)}>{t("desk.newer")}
        </Button>}
        {adminView.more && <Button onPress={() => showPage(adminView.page + 1)}>{t("desk.older")}</Button>}
      </div>
      <WorkshopImport
        token={adminView.token}
        onImported={async (code) =>
          await showPage(0) && openWorkshop(getSection(connection.view, "desk"), code)}
      />
    </section>
  );
}
