// An inquiry: the vote on how a run was tampered with, and then the result.
import type { ComponentChildren } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { GraphView } from "../../graph/graph-view.tsx";
import { formatDecimal, formatList, truncateText } from "../../i18n/format.ts";
import { t } from "../../i18n/translate.ts";
import type { View } from "../../net/sections.ts";
import type { Inquiry, InquiryResult } from "../../protocol.gen.ts";
import { useDraft } from "../../state/drafts.ts";
import { getRequiredField, useRequiredField } from "../../state/section-field.ts";
import { useSection, useSession } from "../../state/session.tsx";
import { ResultMark } from "../../ui/result-mark.tsx";
import { BallotForm, getBallotHeadline } from "../exercises/ballot-form.tsx";
import { describeExercises } from "../exercises/exercise-labels.ts";
import { getLeadingOptions } from "../room/votes.ts";
import { RunComparison } from "./run-comparison.tsx";

// With more exercises than this, a full description would leave no space for the projector's graphs.
const MAX_DETAILED_EXERCISES = 4;

export function getInquiryHeadline(view: View): string {
  const { disclosure } = getRequiredField(view, "inquiry", "inquiry");
  if (!disclosure) return getBallotHeadline(view);
  const { exercises, runs } = disclosure;
  if (!exercises.length) return t("inquiry.nothing");
  const descriptions = exercises.map((armedExercise) => {
    if (exercises.length > MAX_DETAILED_EXERCISES) return t(`exercise.${armedExercise.exercise}`);
    const description = describeExercises([armedExercise]);
    // Name the team, since the graphs show one run and the exercise may have applied to another.
    return runs.length > 1 && armedExercise.team !== null
      ? t("inquiry.on-team", { done: description, team: armedExercise.team })
      : description;
  });
  return t("inquiry.done", { done: descriptions.join(" + ") });
}

/** `children` are the caller's controls, shown once the result is disclosed. */
export function InquiryScene({ children }: { children?: ComponentChildren }) {
  const { view } = useSession();
  const room = useSection("room");
  const inquiry = useRequiredField("inquiry", "inquiry");
  const { evidence, disclosure } = inquiry;
  // Save the choice: the server sends a seat only its latest vote, and a vote on the saboteur may follow.
  const [savedChoice, setSavedChoice] = useDraft<number | null>(
    "suspicion",
    `${room.code}/${inquiry.ballot}`,
    null,
  );
  const choice = view.vote?.ballot === inquiry.ballot ? view.vote.choice : savedChoice;
  useLayoutEffect(() => setSavedChoice(() => choice), [choice]);
  if (disclosure) {
    return (
      <>
        <VoteSummary
          votedExercise={choice === null ? undefined : inquiry.options[choice]}
          disclosure={disclosure}
        />
        {children}
        {disclosure.contrast
          ? <RunComparison contrast={disclosure.contrast} exercises={disclosure.exercises} />
          : <p class="muted">{t("inquiry.testing")}</p>}
      </>
    );
  }
  return (
    <div class="scene columns inquiry-scene">
      <figure class="graph-panel">
        {evidence && <GraphView graph={evidence.graph} thread={evidence.thread} />}
        <figcaption>
          <b>
            {evidence
              ? t("inquiry.evidence", { right: evidence.right, count: evidence.count })
              : t("inquiry.testing")}
          </b>
        </figcaption>
      </figure>
      <div class="stack">
        <BallotForm ballot={getRequiredField(view, "ballot", "ballot")} />
      </div>
    </div>
  );
}

function VoteSummary(
  { votedExercise, disclosure }: { votedExercise?: Inquiry["options"][number]; disclosure: InquiryResult },
) {
  const { exercises, suspicions, saboteur, found: correctAccusationCount, accusations: accusationCount } =
    disclosure;
  const refunds = useRequiredField("inquiry", "inquiry").refunds.map(([team, points]) =>
    `${t("team.name", { team })} ${points > 0 ? "+" : ""}${formatDecimal(`${points}`)}`
  );
  const appliedNames: string[] = exercises.length ? exercises.map(({ exercise }) => exercise) : ["nothing"];
  const countVotes = (votes: typeof suspicions) => votes.reduce((total, [, count]) => total + count, 0);
  const leadingNames = getLeadingOptions(suspicions);
  const [topName] = leadingNames;
  const sentences = [
    topName && t("inquiry.guessed", {
      found: countVotes(suspicions.filter(([name]) => appliedNames.includes(name))),
      count: countVotes(suspicions),
    }),
    leadingNames.length > MAX_DETAILED_EXERCISES
      ? t("vote.tied")
      : leadingNames.length > 1
      ? t("inquiry.tied", { exercises: leadingNames.map((name) => t(`exercise.${name}`)).join(" / ") })
      : topName && !appliedNames.includes(topName) &&
        t("inquiry.most-said", { exercise: t(`exercise.${topName}`) }),
    saboteur !== null &&
    t(accusationCount ? "inquiry.saboteur" : "inquiry.saboteur-unvoted", {
      name: `\u2068${truncateText(saboteur || t("ballot.gone"), 30)}\u2069`,
      found: correctAccusationCount,
      count: accusationCount,
    }),
    disclosure.accusations_tied && t("inquiry.saboteur-tied"),
    refunds.length > 0 && t("inquiry.refunds", { teams: formatList(refunds) }),
  ];
  return (
    <p class="vote-summary">
      {votedExercise && (
        <b>
          <ResultMark isCorrect={appliedNames.includes(votedExercise)} />{" "}
          {t("inquiry.you-said", { exercise: t(`exercise.${votedExercise}`) })}
          {" "}
        </b>
      )}
      {sentences.filter(Boolean).join(" ")}
    </p>
  );
}
