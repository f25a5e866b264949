// Shows whether a tampered run is less accurate than chance explains, and on which groups of objects.
import { formatPercent } from "../../i18n/format.ts";
import { formatTeams } from "../../i18n/names.ts";
import { t } from "../../i18n/translate.ts";
import { getShortLabelName } from "../../i18n/truncated-names.ts";
import type { GroupAccuracy, TamperingComparison } from "../../protocol.gen.ts";
import { FitToContainer } from "../../ui/fit-to-container.tsx";

const MAX_FAMILIES = 6;

/** `tamperedTitle` heads the tampered run's column. If `isCompact`, the furniture families are omitted. */
type Props = { contrast: TamperingComparison; tamperedTitle: string; isCompact: boolean };

export function BiasAssessment({ contrast, tamperedTitle, isCompact }: Props) {
  const { control, clean } = contrast;
  return (
    <div class="stack panel bias-assessment">
      <FitToContainer maxScale={0.9}>
        <FairRunsHistogram contrast={contrast} />
        {control && (
          <p>
            {t("contrast.control", {
              teams: formatTeams(control.teams),
              right: control.right,
              count: clean.count,
            })}
          </p>
        )}
        <AccuracyTable contrast={contrast} tamperedTitle={tamperedTitle} isCompact={isCompact} />
      </FitToContainer>
    </div>
  );
}

/** A histogram of the fair runs' accuracy, with a marker at the tampered run's. */
function FairRunsHistogram(
  { contrast: { fair: runCountByScore, tampered, clean, verdict, on_bag } }: {
    contrast: TamperingComparison;
  },
) {
  const runCount = runCountByScore.reduce((sum, count) => sum + count);
  const observedScores = runCountByScore.flatMap((count, correctCount) => count ? [correctCount] : []);
  const toXPosition = (fraction: number) => `${4 + 92 * fraction}%`;
  const markerX = toXPosition(tampered.right / tampered.count);
  return (
    <figure class="fair-runs-chart">
      <h2>{t(`contrast.verdict.${verdict}`)}</h2>
      <svg
        role="img"
        aria-label={t("contrast.fair-description", {
          least: observedScores[0],
          most: observedScores[observedScores.length - 1],
          tested: clean.count,
          right: tampered.right,
          count: tampered.count,
        })}
      >
        {observedScores.map((correctCount) => (
          <line
            key={correctCount}
            class="runs"
            x1={toXPosition(correctCount / clean.count)}
            x2={toXPosition(correctCount / clean.count)}
            y1="66%"
            y2={`${62 - 56 * runCountByScore[correctCount] / Math.max(...runCountByScore)}%`}
          />
        ))}
        <line class="baseline" x1="4%" x2="96%" y1="66%" y2="66%" />
        <line class="thread" x1={markerX} x2={markerX} y1="0" y2="72%" />
        {[0, 0.5, 1].map((fraction) => (
          <text
            key={fraction}
            x={`${100 * fraction}%`}
            y="97%"
            text-anchor={["start", "middle", "end"][2 * fraction]}
          >
            {formatPercent(100 * fraction)}
          </text>
        ))}
      </svg>
      <figcaption class="muted">
        {t("contrast.fair", { count: runCount })}
        {on_bag && `. ${t("contrast.on-bag")}`}
      </figcaption>
    </figure>
  );
}

/** Return how many more objects the tampered line misclassifies than the clean line. */
function countExtraErrors({ clean, tampered }: Omit<GroupAccuracy, "group">): number {
  return tampered[1] - tampered[0] - (clean[1] - clean[0]);
}

function AccuracyTable(
  { contrast: { classes, families, clean }, tamperedTitle, isCompact }: Props,
) {
  const worstFamilies = [...families].sort((a, b) => countExtraErrors(b) - countExtraErrors(a)).slice(
    0,
    MAX_FAMILIES,
  );
  const formatCell = ([correctCount, count]: GroupAccuracy["clean"]) =>
    count ? `${correctCount}/${count}` : "–";
  const renderRow = ({ group, clean: cleanScore, tampered: tamperedScore }: GroupAccuracy) => (
    <tr key={group} class={typeof group === "number" ? "label-row" : undefined}>
      <th scope="row">
        {typeof group === "number"
          ? <bdi>{t("contrast.all", { zone: getShortLabelName(clean.graph, group, "zone") })}</bdi>
          : t(`family.${group}`)}
      </th>
      <td>{formatCell(cleanScore)}</td>
      <td>
        {countExtraErrors({ clean: cleanScore, tampered: tamperedScore }) > 0
          ? <mark>{formatCell(tamperedScore)}</mark>
          : formatCell(tamperedScore)}
      </td>
    </tr>
  );
  return (
    <table class="breakdown">
      <thead>
        <tr>
          <td />
          <th scope="col">{t("contrast.clean")}</th>
          <th scope="col">{tamperedTitle}</th>
        </tr>
      </thead>
      <tbody>{[...classes, ...isCompact ? [] : worstFamilies].map(renderRow)}</tbody>
    </table>
  );
}
