// The checklist that a host sees at the start of a lesson.
import { JoinInstructions } from "../../features/room/join-instructions.tsx";
import { listPlayers } from "../../features/room/members.ts";
import { RunSetup } from "../../features/training/run-setup.tsx";
import { t } from "../../i18n/translate.ts";
import { getSection } from "../../net/sections.ts";
import { useSection, useSession } from "../../state/session.tsx";
import { Button } from "../../ui/button.tsx";
import { CollapsibleSection } from "../../ui/collapsible-section.tsx";
import { PageHeading } from "../../ui/page-heading.tsx";

export function ProjectorLink({ isPrimary }: { isPrimary?: boolean }) {
  const { code } = useSection("room");
  return (
    <a class={isPrimary ? "button primary" : "button"} href={`projector?code=${code}`} target="_blank">
      {t("host.projector")}
    </a>
  );
}

export function GettingStarted() {
  const { view, dispatchCommand } = useSession();
  const roster = useSection("roster");
  const room = useSection("room");
  const playerCount = listPlayers(roster).length;

  async function skipToTraining() {
    if (
      getSection(view, "setup").cards.length || await dispatchCommand({ type: "take-bag", bag: "classroom" })
    ) {
      await dispatchCommand({ type: "begin", activity: "train" });
    }
  }

  return (
    <>
      <PageHeading text={t(playerCount ? "opening.filling" : "opening.empty")} />
      <ol class="getting-started panel">
        <li>
          <div>
            <h2>{t("opening.wall")}</h2>
            <p class="muted">{t("opening.wall.about")}</p>
          </div>
          <ProjectorLink isPrimary={!playerCount} />
        </li>
        <li>
          <div>
            <h2>{t("opening.join")}</h2>
            <p class="muted">{t("opening.join.about")}</p>
            <p class="row muted">
              <a href={room.code} target="_blank">{t("opening.as-player")}</a>
              <a href="check" target="_blank">{t("check.link")}</a>
            </p>
          </div>
          <JoinInstructions />
        </li>
        <li>
          <div>
            <h2>{t("opening.follow")}</h2>
            <p class="muted">{t("opening.follow.about")}</p>
          </div>
          <Button onPress={skipToTraining}>{t("opening.skip")}</Button>
        </li>
      </ol>
      <div class="collapsible-panel">
        <CollapsibleSection title={t("opening.prepare")}>
          <RunSetup isNested />
        </CollapsibleSection>
      </div>
    </>
  );
}
