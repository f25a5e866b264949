// Queries about the members of teams.

import { getSection, type View } from "../../net/sections.ts";
import type { Member, PlayerJob, RosterView } from "../../protocol.gen.ts";

export function canDoJob(view: View, job: PlayerJob): boolean {
  return getSection(view, "team").team.members.some((member) =>
    member.seat === getSection(view, "seat").seat && member.may.includes(job)
  );
}

export function listPlayers({ teams, oracle }: RosterView): Member[] {
  return [...oracle ? [oracle] : [], ...teams.flatMap((team) => team.bot ? [] : team.members)];
}
