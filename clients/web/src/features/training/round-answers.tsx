// The answers and ruling of a round, as shown to every role.
import { areLinesEqual, COEFFICIENT_NAMES } from "../../i18n/equation.ts";
import { formatTeams } from "../../i18n/names.ts";
import { t } from "../../i18n/translate.ts";
import type { RoundView, SettledRound } from "../../protocol.gen.ts";
import { useSection } from "../../state/session.tsx";
import { type AnswerRow, AnswerTable, buildAnswerRows } from "./answer-table.tsx";

const MAX_ANSWER_ROWS = 7;

/** Build the row of the exact answer, followed by a row for the ruling if the ruling differs. */
export function buildRulingRows({ exact, result, by }: SettledRound): AnswerRow[] {
  if (!exact) return [{ label: t("answers.ruling"), line: result, variant: "exact" }];
  const rows: AnswerRow[] = [{
    label: t("answers.exact"),
    verdict: exact.verdict,
    line: exact.thread.line,
    variant: "exact",
  }];
  return by === "skipped" || areLinesEqual(result, exact.thread.line)
    ? rows
    : [...rows, { label: t("answers.ruling"), line: result }];
}

/**
 * Explains that the round was sent back, so points come from the first answers and not from those on
 * screen.
 */
export function SentBackNote() {
  const hasScores = useSection("scoreboard").scored;
  return <p class="muted">{t("answers.sent-back")} {hasScores && t("answers.first-counts")}</p>;
}

export function PinSlipsNote({ teams }: { teams: number[] }) {
  return teams.length ? <p class="muted">{t("answers.pin-slips", { teams: formatTeams(teams) })}</p> : null;
}

/** Renders the teams' answers once they are revealed, and the ruling once there is one. */
export function RoundAnswers(
  { round: { stage, last, sent_back }, isPaired }: { round: RoundView; isPaired?: boolean },
) {
  if (!("comparison" in stage) || !stage.comparison) return null;
  const hasRuling = stage.type !== "revealed" && last!.by !== "agreement";
  // The rows are limited, because more would shrink the table until it is illegible.
  const { groups, others } = stage.comparison;
  const visibleRows = buildAnswerRows(stage.comparison, isPaired).slice(0, MAX_ANSWER_ROWS);
  const omittedCount = groups.slice(visibleRows.length).reduce((sum, { count }) => sum + count, others);
  const rows = visibleRows.map((row): AnswerRow => {
    if (!hasRuling || !last!.exact) return row;
    // After the ruling the exact answer is public, so the cells that differ from it are marked instead.
    const { verdict, thread } = last!.exact;
    const markedCells = [
      ...row.verdict === verdict ? [] : ["verdict" as const],
      ...COEFFICIENT_NAMES.filter((_, index) => row.line[index] !== thread.line[index]),
    ];
    return { ...row, markedCells, variant: markedCells.length ? "wrong" : "right" };
  });
  return (
    <>
      <AnswerTable rows={[...rows, ...hasRuling ? buildRulingRows(last!) : []]} omittedCount={omittedCount} />
      {!isPaired && (stage.type === "revealed" ? sent_back : last!.sent_back) && <SentBackNote />}
      {stage.type === "moved" && <PinSlipsNote teams={stage.pin_slips} />}
    </>
  );
}
