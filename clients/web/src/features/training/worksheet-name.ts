// Names the teams, or the halves of a team, that a worksheet belongs to.

import { formatTeams } from "../../i18n/names.ts";
import { t } from "../../i18n/translate.ts";

/** In a paired run, a team's second half has the negative of its number. */
export function getWorksheetName(teams: number[], count: number, isPaired: boolean): string {
  return isPaired
    ? t(count > 1 ? "half.both" : teams[0] > 0 ? "half.a" : "half.b")
    : formatTeams(teams, count);
}
