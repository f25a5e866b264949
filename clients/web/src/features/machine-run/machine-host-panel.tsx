// The host's screen while the machine's run is shown.

import { t } from "../../i18n/translate.ts";
import { PageHeading } from "../../ui/page-heading.tsx";
import { MachinePlayback } from "./machine-playback.tsx";

export function MachineHostPanel() {
  return (
    <>
      <PageHeading text={t("host.machine")} />
      <MachinePlayback controlScope="shared" />
    </>
  );
}
