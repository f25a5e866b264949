// The host's screen while there is at least one run.

import { t } from "../../i18n/translate.ts";
import { listRuns } from "../../net/sections.ts";
import { useSection, useSession } from "../../state/session.tsx";
import { CollapsibleSection } from "../../ui/collapsible-section.tsx";
import { RunControls } from "./run-controls.tsx";
import { RunSetup } from "./run-setup.tsx";

export function TrainingHostPanel() {
  const { view } = useSession();
  const roster = useSection("roster");
  return (
    <>
      {listRuns(view).map((run) => <RunControls key={run.round.run} run={run} />)}
      {roster.teams.some((team) => team.run === null) && (
        <div class="collapsible-panel">
          <CollapsibleSection title={t("host.another-run")}>
            <RunSetup isNested />
          </CollapsibleSection>
        </div>
      )}
    </>
  );
}
