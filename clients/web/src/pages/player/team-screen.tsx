// A team's screen.
import { useSaboteurInstructions } from "../../features/exercises/saboteur-instructions.tsx";
import { TeamChat } from "../../features/room/chat.tsx";
import { PlayerNameList } from "../../features/room/player-name.tsx";
import {
  AdmissionWaitScreen,
  TrainingPlayerScreen,
} from "../../features/training/training-player-screen.tsx";
import { formatList } from "../../i18n/format.ts";
import { t } from "../../i18n/translate.ts";
import { getSection, listRuns } from "../../net/sections.ts";
import { useSection, useSession } from "../../state/session.tsx";
import { LazyActivity } from "../../ui/lazy-activity.tsx";
import { PlayerLayout } from "./player-layout.tsx";
import { TeamLobby } from "./team-lobby.tsx";

export function TeamScreen() {
  const { view } = useSession();
  const seat = useSection("seat");
  const notice = useSection("notice");
  const { team, members } = useSection("team").team;
  const { activity, saveable: hasTeamReport } = useSection("room");
  const { waiting: isWaiting } = seat;
  const [run] = listRuns(view);
  const isTraining = run &&
    (activity === "train" || activity === "match" && getSection(view, "match").match?.phase === "training");
  const { instructions, reopenButton } = useSaboteurInstructions(isTraining ? run.round.run : undefined);
  const { jobs } = members.find((member) => member.seat === seat.seat)!;
  const memberSection = (
    <section class="stack team-members">
      <h2>{t("team.mates")}</h2>
      <PlayerNameList members={members} />
      {notice.chat && members.length > 1 && !isWaiting && <TeamChat />}
      {jobs.length > 0 && (
        <p class="muted">
          {t("team.jobs", {
            count: jobs.length,
            jobs: formatList(jobs.map((job) => t(`job.${job}`))),
          })}
        </p>
      )}
      {reopenButton}
    </section>
  );
  return (
    <PlayerLayout roleName={t("team.name", { team })} run={run}>
      {instructions}
      {isTraining && (isWaiting ? <AdmissionWaitScreen run={run} /> : <TrainingPlayerScreen run={run} />)}
      {/* The lobby is rendered directly, so that it does not wait for the "activities" bundle. */}
      {!isTraining && (activity === "welcome" || activity === "train"
        ? <TeamLobby />
        : <LazyActivity render={({ ActivityOutlet }) => <ActivityOutlet />} />)}
      {hasTeamReport && (
        <LazyActivity isSecondary render={({ TeamReportDownload }) => <TeamReportDownload />} />
      )}
      {memberSection}
    </PlayerLayout>
  );
}
