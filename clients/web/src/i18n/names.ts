// The localised names of teams, cards, labels and axes.

import type { MessageKey } from "../locales/keys.ts";
import type { Card, Graph, PredictedLabel, Tally } from "../protocol.gen.ts";
import { formatDecimal, formatList, truncateText } from "./format.ts";
import { language } from "./locale.ts";
import { catalogue, t } from "./translate.ts";

export function formatTally(
  { done, waiting, per_cent }: Tally,
  kind: "sealed" | "halves" | "guessed" | "voted",
): string {
  return done + waiting
    ? t(per_cent ? "tally.per-cent" : `tally.${kind}`, { done, count: done + waiting })
    : t("tally.nobody");
}

/** List the team numbers in `teams`, and say how many more there are if `count` is larger. */
export function formatTeams(teams: number[], count = teams.length): string {
  const teamList = t("team.several", { count: teams.length, teams: formatList(teams.map(String)) });
  return count > teams.length
    ? t("team.and-more", { named: teamList, more: count - teams.length })
    : teamList;
}

/** Return the translated name of a stock card, or the name as typed of any other. */
export function getCardName({ name, stock }: Pick<Card, "name" | "stock">): string {
  const key = `object.${name}`;
  return stock && key in catalogue ? t(key as MessageKey) : name;
}

/** The fields of a graph that determine the names of its axes and labels. */
export type Axes = Pick<Graph, "subject" | "powers"> & Partial<Pick<Graph, "offsets">>;

export function getLabelName(
  { subject }: Axes,
  label: PredictedLabel,
  form: "label" | "zone" = "label",
): string {
  if (!label) return t("label.neither");
  if (subject) return label === 1 ? subject.positive : subject.negative;
  return t(`${form}.${label === 1 ? "table" : "chair"}`);
}

export const formatSignedLabel = (d: PredictedLabel) => d === 1 ? "+1" : "−1";

/** Describe a choice for the worksheet's desired output `d`, by its sign and its label. */
export function describeDOption(axes: Axes, d: PredictedLabel): string {
  return t("sheet.d-for", { d: formatSignedLabel(d), label: getLabelName(axes, d) });
}

export function getFeatureName({ subject }: Axes, axis: "x" | "y"): string {
  return subject ? subject[axis] : t(`feature.${axis}`);
}

/** Return the feature's name with the scaling that the graph applies: (reading − offset) ÷ 10^power. */
export function getAxisName(axes: Axes, axis: "x" | "y"): string {
  const index = axis === "x" ? 0 : 1;
  const [power, offset] = [axes.powers[index], axes.offsets?.[index] ?? "0"];
  let name = truncateText(getFeatureName(axes, axis), 26);
  if (+offset) {
    name += ` ${+offset < 0 ? "+" : "−"} ${formatDecimal(offset.replace("-", ""))}`;
    if (power) name = `(${name})`;
  }
  const factor = (10 ** Math.abs(power)).toLocaleString(language);
  return power ? t(power > 0 ? "axis.divided" : "axis.multiplied", { name, factor }) : name;
}
