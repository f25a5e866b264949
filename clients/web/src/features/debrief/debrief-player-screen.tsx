// A player's screen during the debrief.

import { useSession } from "../../state/session.tsx";
import { PageHeading } from "../../ui/page-heading.tsx";
import { DebriefScene, getDebriefHeadline } from "./debrief-scene.tsx";

export function DebriefPlayerScreen() {
  return (
    <>
      <PageHeading text={getDebriefHeadline(useSession().view)} />
      <DebriefScene />
    </>
  );
}
