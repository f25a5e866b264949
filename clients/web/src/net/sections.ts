// The sections that the server has sent, by type and by run.
import type { PageView, Section, Team } from "../protocol.gen.ts";

type RunSection = Extract<Section, { run: number }>;
type ByType<S extends Section> = { [Member in S as Member["type"]]?: Member };
type RunSections = ByType<RunSection>;

type PagedSection = PageView["section"];

/**
 * The latest section of each type. Paged sections are merged; `pages` has their parts by index, under the
 * section's type and run.
 */
export type View = ByType<Exclude<Section, RunSection | PageView>> & {
  runs: Record<number, RunSections>;
  pages: Record<string, PagedSection[]>;
};
/** The sections of one run. A client that receives any of them receives `board`, `round` and `tally`. */
export type Run = RunSections & Required<Pick<RunSections, "board" | "round" | "tally">>;

export const EMPTY_VIEW: View = { runs: {}, pages: {} };

/** Return `merged` with the arrays of `page` appended. Both are pages of the same section. */
function mergePage<S extends PagedSection>(merged: S, page: S): S {
  const result = { ...merged };
  for (const key in page) {
    const mergedEntries = merged[key];
    if (Array.isArray(mergedEntries)) result[key] = mergedEntries.concat(page[key]) as typeof mergedEntries;
  }
  return result;
}

/** Merge the `parts` that have the same team id. A team is on every page that has one of its members. */
function mergeTeams(parts: Team[]): Team[] {
  const teams: Record<number, Team> = {};
  for (const part of parts) {
    const members = part.members.concat(teams[part.team]?.members ?? []).sort((a, b) => a.seat - b.seat);
    teams[part.team] = { ...part, members };
  }
  return Object.values(teams);
}

/** Return a copy of `view` in which `frame` replaces the section, or the page, of the same type and run. */
export function applySection(view: View, frame: Section): View {
  let section = frame.type === "page" ? frame.section : frame;
  if (section.type === "roster" || section.type === "quiet" || section.type === "progress") {
    const key = section.type + ("run" in section ? section.run : "");
    const pages = view.pages[key]?.slice() ?? [];
    pages[frame.type === "page" ? frame.index : 0] = section;
    view = { ...view, pages: { ...view.pages, [key]: pages } };
    section = pages.reduce(mergePage);
    if (section.type === "roster") section = { ...section, teams: mergeTeams(section.teams) };
  }
  if (!("run" in section)) return { ...view, [section.type]: section };
  return {
    ...view,
    runs: { ...view.runs, [section.run]: { ...view.runs[section.run], [section.type]: section } },
  };
}

export function listRuns(view: View): Run[] {
  return Object.values(view.runs) as Run[];
}

/** The types of the sections that a `View` or a `Run` can hold. */
export type SectionType<S> = keyof S & Section["type"];

/**
 * Return the section of `type` in `sections`, and throw if it is absent. Which sections a client is sent depends
 * on its role and on the activity, so read an optional one as a property instead.
 */
export function getSection<S extends View | Run, T extends SectionType<S>>(
  sections: S,
  type: T,
): NonNullable<S[T]> {
  const section = sections[type];
  if (!section) throw new Error(`section "${type}" has not been received`);
  return section;
}
