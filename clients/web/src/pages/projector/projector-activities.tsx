// What the projector shows in each activity.

import type { ComponentChildren } from "preact";
import { getBillHeadline } from "../../features/bill/bill-screen.tsx";
import { Bill } from "../../features/bill/bill.tsx";
import { CaptchaScene } from "../../features/captcha/captcha-scene.tsx";
import { DebriefScene, getDebriefHeadline } from "../../features/debrief/debrief-scene.tsx";
import { BallotForm, getBallotHeadline } from "../../features/exercises/ballot-form.tsx";
import { getInquiryHeadline, InquiryScene } from "../../features/inquiry/inquiry-scene.tsx";
import { LightTraceGallery } from "../../features/light-trace/light-trace-gallery.tsx";
import { getMachineHeadline, MachinePlayback } from "../../features/machine-run/machine-playback.tsx";
import { getMatchHeadline, MatchOverview } from "../../features/match/match-overview.tsx";
import { getMeasuringHeadline, MeasuringScene } from "../../features/measuring/measuring-scene.tsx";
import { hasOpenDispute } from "../../features/measuring/open-disputes.ts";
import { getPieceworkHeadline, PieceworkScene } from "../../features/piecework/piecework-scene.tsx";
import { getPredictionHeadline, PredictionScene } from "../../features/prediction/prediction-scene.tsx";
import { RunGrid } from "../../features/training/run-grid.tsx";
import { getRunHeadline } from "../../features/training/run-headline.ts";
import { RunScene } from "../../features/training/run-scene.tsx";
import { t } from "../../i18n/translate.ts";
import { getSection, listRuns, type View } from "../../net/sections.ts";
import type { Activity } from "../../protocol.gen.ts";

/** Without `content`, the projector shows the lobby. */
type Scene = { headline: string; content?: ComponentChildren };

const PROJECTOR_ACTIVITIES: Record<Activity, (view: View) => Scene> = {
  welcome: buildLobbyScene,
  introduce: buildMachineScene,
  collect: buildMeasuringScene,
  train: buildTrainingScene,
  predict: (view) => ({
    headline: getPredictionHeadline(view, "wall.predict"),
    content: <PredictionScene />,
  }),
  conclude: buildMachineScene,
  debrief: (view) => ({ headline: getDebriefHeadline(view), content: <DebriefScene /> }),
  match: (view) => ({ headline: getMatchHeadline(view), content: <MatchOverview /> }),
  captcha: () => ({ headline: t("captcha.wall"), content: <CaptchaScene /> }),
  piecework: (view) => ({ headline: getPieceworkHeadline(view), content: <PieceworkScene /> }),
  chronocyclegraph: () => ({ headline: t("light.wall"), content: <LightTraceGallery /> }),
  bill: (view) => ({ headline: getBillHeadline(view), content: <Bill /> }),
  inquiry: (view) => ({ headline: getInquiryHeadline(view), content: <InquiryScene /> }),
};

function buildLobbyScene(): Scene {
  return { headline: t("wall.lobby") };
}

function buildMachineScene(view: View): Scene {
  return { headline: getMachineHeadline(view), content: <MachinePlayback controlScope="none" /> };
}

function buildMeasuringScene(view: View): Scene {
  return { headline: getMeasuringHeadline(view), content: <MeasuringScene /> };
}

function buildTrainingScene(view: View): Scene {
  const runs = listRuns(view);
  if (runs.length > 1) return { headline: t("wall.several"), content: <RunGrid runs={runs} /> };
  if (runs.length) {
    return { headline: getRunHeadline(runs[0], "wall.working"), content: <RunScene run={runs[0]} /> };
  }
  return hasOpenDispute(view) ? buildMeasuringScene(view) : buildLobbyScene();
}

/** Return the scene for `view`. A vote on a label takes precedence over the activity. */
export function selectScene(view: View): Scene {
  const { ballot } = getSection(view, "ballot");
  if (ballot?.question === "label") {
    return { headline: getBallotHeadline(view), content: <BallotForm ballot={ballot} /> };
  }
  return PROJECTOR_ACTIVITIES[getSection(view, "room").activity](view);
}
