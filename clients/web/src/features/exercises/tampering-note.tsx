// The host's private note of how a run was tampered with.

import { formatList } from "../../i18n/format.ts";
import { getCardName } from "../../i18n/names.ts";
import { t } from "../../i18n/translate.ts";
import type { TamperedRun } from "../../protocol.gen.ts";
import { useSection } from "../../state/session.tsx";
import { describeExercises } from "./exercise-labels.ts";

/** Lists the run's exercises, its correction limit, any conflicting cards and the saboteur's name. */
export function TamperingNote(
  { tampering: { exercises, stop: correctionLimit, conflict: conflictingCards } }: { tampering: TamperedRun },
) {
  const roster = useSection("roster");
  const saboteurSeatId = exercises.find(({ exercise }) => exercise === "saboteur")?.seat;
  const name = roster.teams.flatMap(({ members }) => members).find(({ seat }) => seat === saboteurSeatId)
    ?.name;
  return (
    <p class="callout">
      <span>
        {t("lab.in-run", { exercises: describeExercises(exercises) })}{" "}
        {correctionLimit !== null && t("lab.stop", { count: correctionLimit })}{" "}
        {conflictingCards.length > 0 &&
          t("lab.conflict", { cards: formatList(conflictingCards.map(getCardName)) })}
      </span>
      {name && <bdi>{t("lab.played-by", { exercise: t("exercise.saboteur"), name })}</bdi>}
    </p>
  );
}
