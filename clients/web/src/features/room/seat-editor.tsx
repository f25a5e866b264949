// The host's form for one seat: name, team, jobs, hand-over and removal.
import { useState } from "preact/hooks";
import { t } from "../../i18n/translate.ts";
import type { Member, PlayerJob } from "../../protocol.gen.ts";
import { useDraft } from "../../state/drafts.ts";
import { useSection, useSession } from "../../state/session.tsx";
import { useOptimisticSettings } from "../../state/use-optimistic-settings.ts";
import { Checkbox } from "../../ui/checkbox.tsx";
import { ConfirmButton, ConfirmPrompt } from "../../ui/confirm-prompt.tsx";
import { TextField } from "../../ui/field.tsx";
import { Form } from "../../ui/form.tsx";
import { Select } from "../../ui/select.tsx";
import { listPlayers } from "./members.ts";

const JOBS: PlayerJob[] = ["measurer", "indexer", "calculator"];

export function SeatEditor(
  { member: { seat, name, jobs: storedJobs }, team }: { member: Member; team: number | null },
) {
  const { dispatchCommand } = useSession();
  const roster = useSection("roster");
  const [nameDraft, setNameDraft] = useDraft<string | null>(`name-${seat}`, name, null);
  const [{ jobs }, changeJobs] = useOptimisticSettings(
    { jobs: storedJobs },
    ({ jobs }) => ({ type: "assign-jobs", seat, jobs }),
    seat,
  );
  const [recipientSeat, setRecipientSeat] = useState<number | null>(null);
  const otherPlayers = listPlayers(roster).filter((player) => player.seat !== seat);
  const recipientName = otherPlayers.find((player) => player.seat === recipientSeat)?.name;
  const teamOptions = roster.teams.filter(({ bot }) => !bot).map((
    { team },
  ): [number, string] => [team, t("team.name", { team })]);
  const submitName = async () =>
    await dispatchCommand({ type: "rename-player", seat, name: nameDraft ?? name }) &&
    setNameDraft(() => null);
  return (
    <div class="stack seat-editor">
      <Form className="row fields" onSubmit={submitName}>
        <TextField
          id={`name-${seat}`}
          label={t("people.name")}
          value={nameDraft ?? name}
          onTextChange={(text) => setNameDraft(() => text)}
        />
        <button type="submit">{t("people.rename")}</button>
      </Form>
      <Select<number | null>
        label={t("people.team")}
        value={team}
        options={[...teamOptions, [null, t("oracle.title")]]}
        onSelect={(team) =>
          dispatchCommand(
            team === null ? { type: "appoint-oracle", seat } : { type: "move-player", seat, team },
          )}
      />
      {team !== null && (
        <div class="row">
          {JOBS.map((job) => (
            <Checkbox
              key={job}
              label={t(`job.${job}`)}
              checked={jobs.includes(job)}
              onToggle={() =>
                changeJobs({
                  jobs: JOBS.filter((candidate) => jobs.includes(candidate) !== (candidate === job)),
                })}
            />
          ))}
        </div>
      )}
      {otherPlayers.length > 0 && (
        <Select<number | null>
          label={t("people.hand-over")}
          value={recipientName ? recipientSeat : null}
          options={[
            [null, t("people.choose")],
            ...otherPlayers.map((player): [number, string] => [player.seat, player.name]),
          ]}
          onSelect={setRecipientSeat}
        />
      )}
      {recipientName && (
        <ConfirmPrompt
          question={t("people.hand-over-question", { name, heir: recipientName })}
          confirmLabel={t("people.hand-over-yes")}
          onConfirm={() => dispatchCommand({ type: "hand-over", seat, to: recipientSeat! })}
          onCancel={() => setRecipientSeat(null)}
        />
      )}
      <ConfirmButton
        label={t("people.remove")}
        question={t("people.remove-question", { name })}
        onPress={() => dispatchCommand({ type: "remove-player", seat })}
      />
    </div>
  );
}
