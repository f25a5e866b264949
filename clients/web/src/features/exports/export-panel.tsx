// The host's export buttons, and the link to the replay.
import { useState } from "preact/hooks";
import { t } from "../../i18n/translate.ts";
import { getSection } from "../../net/sections.ts";
import { useSection, useSession } from "../../state/session.tsx";
import { Button } from "../../ui/button.tsx";
import { Checkbox } from "../../ui/checkbox.tsx";
import { CollapsibleSection } from "../../ui/collapsible-section.tsx";
import { useDownload } from "./use-download.tsx";

const QUERY_BY_FILE = {
  xlsx: { format: "xlsx" },
  ledger: { format: "csv", table: "ledger" },
  bag: { format: "csv", table: "bag" },
  scores: { format: "csv", table: "scores" },
  "match-results": { format: "csv", table: "match-results" },
  "match-bags": { format: "csv", table: "match-bags" },
  "match-tests": { format: "csv", table: "match-tests" },
  svg: { format: "svg" },
  json: { format: "json" },
};
const FORMAT_NAMES: Record<string, string> = { xlsx: "xlsx", csv: "CSV", svg: "SVG" };

export function ExportPanel() {
  const { view } = useSession();
  const { code, over } = useSection("room");
  const availableFiles = (Object.keys(QUERY_BY_FILE) as (keyof typeof QUERY_BY_FILE)[]).filter((file) =>
    file === "scores"
      ? getSection(view, "scoreboard").games > 0
      : !file.startsWith("match-") || getSection(view, "match").match
  );
  const { downloadFile, failureNotice } = useDownload("exports");
  const [includesNames, setIncludesNames] = useState(false);
  const [includesChat, setIncludesChat] = useState(false);
  return (
    <CollapsibleSection title={t("take.title")} open={over}>
      <div>
        <Checkbox
          label={t("take.names")}
          checked={includesNames}
          onToggle={() => setIncludesNames(!includesNames)}
        />
        <Checkbox
          label={t("take.chat")}
          checked={includesChat}
          onToggle={() => setIncludesChat(!includesChat)}
        />
      </div>
      <Button onPress={() => downloadFile({ format: "html", names: includesNames, chat: includesChat })}>
        {t("take.html")}
      </Button>
      <a class="button" href={`replay?code=${code}`} target="_blank">{t("take.replay")}</a>
      <ul class="downloads">
        {availableFiles.map((file) => (
          <li key={file}>
            <Button
              variant="quiet"
              onPress={() =>
                downloadFile({ ...QUERY_BY_FILE[file], names: includesNames, chat: includesChat })}
            >
              {t(`take.${file}`)}{" "}
              <small>
                {file === "json" ? t("take.json.about") : FORMAT_NAMES[QUERY_BY_FILE[file].format]}
              </small>
            </Button>
          </li>
        ))}
      </ul>
      {!includesNames && <p class="muted">{t("take.json.names")}</p>}
      {failureNotice}
    </CollapsibleSection>
  );
}
