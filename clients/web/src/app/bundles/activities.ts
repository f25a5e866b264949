// The lazy bundle of player screens. Joining, the team lobby and the worksheet are in the first load instead.
export { VotingScreen } from "../../features/exercises/voting-screen.tsx";
export { TeamReportDownload } from "../../features/exports/team-report-download.tsx";
export { LightTraceWithdrawal } from "../../features/light-trace/light-trace-withdrawal.tsx";
export { OwnSeatForm } from "../../features/room/own-seat-form.tsx";
export { SeatClaim } from "../../features/room/seat-claim.tsx";
export { PracticeRound } from "../../features/training/practice-round.tsx";
export { RoundResults } from "../../features/training/round-results.tsx";
export { OracleScreen } from "../../pages/player/oracle-screen.tsx";
export { ActivityOutlet } from "../../pages/player/player-activities.tsx";
