// Tests of the section store and of the merging of pages.

import assert from "node:assert/strict";
import type { PageView, Section, Team } from "../protocol.gen.ts";
import { applySection, EMPTY_VIEW, getSection, listRuns } from "./sections.ts";

function buildView(...sections: Section[]) {
  return sections.reduce(applySection, EMPTY_VIEW);
}

function buildProgress(run: number, sealed: number[], waiting: number[] = []) {
  return { type: "progress" as const, run, sealed, waiting };
}

function buildPage(index: number, section: PageView["section"]): PageView {
  return { type: "page", index, section };
}

function buildTeam(team: number, seatIds: number[]): Team {
  const members = seatIds.map((seat) => ({ seat, name: `${seat}`, jobs: [], may: [], online: true }));
  return { team, run: null, bot: false, members };
}

function buildRoster(...teams: Team[]) {
  return { type: "roster" as const, teams, oracle: null };
}

Deno.test("section replaces only the section of its type", () => {
  const seat = { type: "seat", seat: 1, name: "Ada", team: 1, waiting: false } as const;
  const view = buildView(seat, { type: "chat", messages: [] }, { ...seat, team: 2 });
  assert.deepEqual([view.seat?.team, view.chat?.messages], [2, []]);
});

Deno.test("sections and pages of different runs are stored separately", () => {
  const view = buildView(
    buildProgress(2, [20]),
    buildPage(1, buildProgress(2, [21])),
    buildProgress(1, [10]),
  );
  assert.deepEqual(listRuns(view), [{ progress: buildProgress(1, [10]) }, {
    progress: buildProgress(2, [20, 21]),
  }]);
});

Deno.test("pages merge every list in index order, whatever the arrival order or gaps", () => {
  const view = buildView(buildPage(3, buildProgress(1, [7], [8])), buildPage(1, buildProgress(1, [3], [4])));
  assert.deepEqual(view.runs[1].progress, buildProgress(1, [3, 7], [4, 8]));
});

Deno.test("page replaces only its index, and a bare section is page 0", () => {
  const view = buildView(
    ...[0, 1, 2].map((index) => buildPage(index, buildProgress(1, [index]))),
    buildPage(1, buildProgress(1, [])),
    buildProgress(1, [9]),
  );
  assert.deepEqual(view.runs[1].progress?.sealed, [9, 2]);
});

Deno.test("quiet pages merge without flattening their pairs", () => {
  const view = buildView(
    { type: "quiet", since: [[1, 10]] },
    buildPage(1, { type: "quiet", since: [[2, 20]] }),
  );
  assert.deepEqual(view.quiet?.since, [[1, 10], [2, 20]]);
});

Deno.test("team on several pages is listed once, with its members in seat order", () => {
  const view = buildView(
    buildRoster(buildTeam(2, [2, 9])),
    buildPage(1, buildRoster(buildTeam(1, [11]), buildTeam(2, [10]))),
  );
  assert.deepEqual(view.roster, buildRoster(buildTeam(1, [11]), buildTeam(2, [2, 9, 10])));
});

Deno.test("applySection does not mutate the previous view", () => {
  const view = buildView(buildRoster(buildTeam(1, [5])), buildProgress(1, [1]));
  const snapshot = structuredClone(view);
  applySection(view, buildPage(1, buildRoster(buildTeam(1, [2]))));
  applySection(view, buildPage(1, buildProgress(1, [2])));
  assert.deepEqual(view, snapshot);
  assert.deepEqual(EMPTY_VIEW, { runs: {}, pages: {} });
});

Deno.test("getSection returns a section, and throws for an absent one", () => {
  const view = buildView({ type: "chat", messages: [] });
  assert.equal(getSection(view, "chat"), view.chat);
  assert.throws(() => getSection(view, "seat"), /"seat"/);
});
