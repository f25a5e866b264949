// What the host sees in each activity. Its optional agenda rules are in pages/shared/agenda-steps.ts, since
// the projector's clicker needs them without the host's screens.

import type { ComponentChildren } from "preact";
import { BillScreen } from "../../features/bill/bill-screen.tsx";
import { CaptchaHostPanel } from "../../features/captcha/captcha-host-panel.tsx";
import { DebriefHostPanel } from "../../features/debrief/debrief-host-panel.tsx";
import { InquiryHostPanel } from "../../features/inquiry/inquiry-host-panel.tsx";
import { LightTraceHostPanel } from "../../features/light-trace/light-trace-host-panel.tsx";
import { MachineHostPanel } from "../../features/machine-run/machine-host-panel.tsx";
import { describeUnfinishedTest, MatchHostPanel } from "../../features/match/match-host-panel.tsx";
import {
  describeUnindexedMeasurements,
  MeasuringHostPanel,
} from "../../features/measuring/measuring-host-panel.tsx";
import { PieceworkHostPanel } from "../../features/piecework/piecework-host-panel.tsx";
import { PredictionHostPanel } from "../../features/prediction/prediction-host-panel.tsx";
import { RunSetup } from "../../features/training/run-setup.tsx";
import { TrainingHostPanel } from "../../features/training/training-host-panel.tsx";
import { listRuns, type View } from "../../net/sections.ts";
import type { Activity } from "../../protocol.gen.ts";

type HostActivity = {
  /** `exercisePanel` is given if the step proposes an exercise, and belongs directly under the heading. */
  render: (view: View, exercisePanel: ComponentChildren) => ComponentChildren;
  /** The host can arm exercises during this activity. */
  offersExercises?: boolean;
  /** Return a warning if leaving the activity now would abandon work in progress. */
  describeUnfinishedWork?: (view: View) => string | undefined;
};

/** The menu of activities that are not on the agenda lists them in this order. */
export const HOST_ACTIVITIES: Record<Activity, HostActivity> = {
  welcome: { render: (_, exercisePanel) => <RunSetup>{exercisePanel}</RunSetup>, offersExercises: true },
  introduce: { render: () => <MachineHostPanel /> },
  collect: { render: () => <MeasuringHostPanel />, describeUnfinishedWork: describeUnindexedMeasurements },
  train: {
    render: (view, exercisePanel) =>
      listRuns(view).length ? <TrainingHostPanel /> : <RunSetup>{exercisePanel}</RunSetup>,
    offersExercises: true,
  },
  predict: { render: () => <PredictionHostPanel /> },
  conclude: { render: () => <MachineHostPanel /> },
  debrief: { render: () => <DebriefHostPanel /> },
  match: {
    render: (_, exercisePanel) => <MatchHostPanel>{exercisePanel}</MatchHostPanel>,
    offersExercises: true,
    describeUnfinishedWork: describeUnfinishedTest,
  },
  captcha: { render: () => <CaptchaHostPanel /> },
  piecework: { render: () => <PieceworkHostPanel /> },
  chronocyclegraph: { render: () => <LightTraceHostPanel /> },
  bill: { render: () => <BillScreen /> },
  inquiry: { render: () => <InquiryHostPanel /> },
};
