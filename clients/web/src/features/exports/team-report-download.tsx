// The download of a team's report. It is collapsed after a run, and expanded once the workshop is over.
import { useState } from "preact/hooks";
import { t } from "../../i18n/translate.ts";
import { useSection } from "../../state/session.tsx";
import { Button } from "../../ui/button.tsx";
import { Checkbox } from "../../ui/checkbox.tsx";
import { CollapsibleSection } from "../../ui/collapsible-section.tsx";
import { useDownload } from "./use-download.tsx";

export function TeamReportDownload() {
  const { downloadFile, failureNotice } = useDownload("keepsakes");
  const [includesNames, setIncludesNames] = useState(false);
  const { over } = useSection("room");
  const panel = (
    <section class="panel team-report">
      <svg viewBox="0 0 44 56" aria-hidden="true">
        <path class="document-icon" d="M1 1h32l10 10v44H1zM33 1v10h10M8 41h28M8 47h18" />
        <rect class="mark positive" x={27} y={16} width={5} height={5} />
        <circle class="mark negative" cx={13} cy={30} r={2.8} />
        <path class="thread" d="M8 15l28 19" />
      </svg>
      <h2>{t("keepsake.title")}</h2>
      <p>{t("keepsake.about")}</p>
      <div class="row space-between">
        <Checkbox
          label={t("keepsake.names")}
          checked={includesNames}
          onToggle={() => setIncludesNames(!includesNames)}
        />
        <Button variant="primary" onPress={() => downloadFile({ names: includesNames })}>
          {t("keepsake.save")}
        </Button>
      </div>
      {failureNotice}
    </section>
  );
  return over ? panel : <CollapsibleSection title={t("keepsake.title")}>{panel}</CollapsibleSection>;
}
