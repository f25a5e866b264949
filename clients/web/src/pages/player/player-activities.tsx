// What a player sees in each activity. This table is in the "activities" bundle, so `TeamScreen` renders a
// team's lobby and worksheet without it.

import type { ComponentChildren } from "preact";
import { BillScreen } from "../../features/bill/bill-screen.tsx";
import { CaptchaPlayerScreen } from "../../features/captcha/captcha-player-screen.tsx";
import { DebriefPlayerScreen } from "../../features/debrief/debrief-player-screen.tsx";
import { InquiryPlayerScreen } from "../../features/inquiry/inquiry-player-screen.tsx";
import { LightTracePlayerScreen } from "../../features/light-trace/light-trace-player-screen.tsx";
import { MachinePlayerScreen } from "../../features/machine-run/machine-player-screen.tsx";
import { MatchOracleScreen } from "../../features/match/match-oracle-screen.tsx";
import { MatchPlayerScreen } from "../../features/match/match-player-screen.tsx";
import { MeasuringOracleScreen } from "../../features/measuring/measuring-oracle-screen.tsx";
import { MeasuringPlayerScreen } from "../../features/measuring/measuring-player-screen.tsx";
import { hasOpenDispute } from "../../features/measuring/open-disputes.ts";
import { PieceworkPlayerScreen } from "../../features/piecework/piecework-player-screen.tsx";
import { PredictionPlayerScreen } from "../../features/prediction/prediction-player-screen.tsx";
import { TrainingOracleScreen } from "../../features/training/training-oracle-screen.tsx";
import { listRuns, type View } from "../../net/sections.ts";
import type { Activity } from "../../protocol.gen.ts";
import { useSection, useSession } from "../../state/session.tsx";
import { OracleLobby } from "./oracle-lobby.tsx";
import { TeamLobby } from "./team-lobby.tsx";

type PlayerActivity = {
  render: (view: View) => ComponentChildren;
  /** Replaces `render` for the player in the oracle's seat. */
  renderForOracle?: (view: View) => ComponentChildren;
};

const PLAYER_ACTIVITIES: Record<Activity, PlayerActivity> = {
  welcome: { render: () => <TeamLobby />, renderForOracle: () => <OracleLobby /> },
  introduce: { render: () => <MachinePlayerScreen /> },
  collect: { render: () => <MeasuringPlayerScreen />, renderForOracle: () => <MeasuringOracleScreen /> },
  train: { render: () => <TeamLobby />, renderForOracle: renderTrainingForOracle },
  predict: { render: () => <PredictionPlayerScreen /> },
  conclude: { render: () => <MachinePlayerScreen /> },
  debrief: { render: () => <DebriefPlayerScreen /> },
  match: { render: () => <MatchPlayerScreen />, renderForOracle: () => <MatchOracleScreen /> },
  captcha: { render: () => <CaptchaPlayerScreen /> },
  piecework: { render: () => <PieceworkPlayerScreen /> },
  chronocyclegraph: { render: () => <LightTracePlayerScreen /> },
  bill: { render: () => <BillScreen /> },
  inquiry: { render: () => <InquiryPlayerScreen /> },
};

function renderTrainingForOracle(view: View): ComponentChildren {
  if (listRuns(view).length) return <TrainingOracleScreen />;
  return hasOpenDispute(view) ? <MeasuringOracleScreen /> : <OracleLobby />;
}

/** The current activity's screen for this player's seat. */
export function ActivityOutlet() {
  const { view } = useSession();
  const room = useSection("room");
  const seat = useSection("seat");
  const { render, renderForOracle = render } = PLAYER_ACTIVITIES[room.activity];
  return <>{seat.team === null ? renderForOracle(view) : render(view)}</>;
}
