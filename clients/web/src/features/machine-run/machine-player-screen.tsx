// A player's screen while the machine's run is shown.

import { useSession } from "../../state/session.tsx";
import { PageHeading } from "../../ui/page-heading.tsx";
import { getMachineHeadline, MachinePlayback } from "./machine-playback.tsx";

export function MachinePlayerScreen() {
  return (
    <>
      <PageHeading text={getMachineHeadline(useSession().view)} />
      <MachinePlayback controlScope="local" />
    </>
  );
}
