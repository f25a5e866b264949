// Imports a workshop from a JSON export.
import { useState } from "preact/hooks";
import { t } from "../../i18n/translate.ts";
import { buildAuthorizedRequest } from "../../net/authorization.ts";
import type { Imported, ImportProblem } from "../../protocol.gen.ts";
import { FileInput } from "../../ui/file-input.tsx";

const MAX_UPLOAD_MEGABYTES = 50;

function describeProblem({ code, about = "", row }: ImportProblem): string {
  const cause = t(`import.problem.${code}`, { about });
  return row ? t("file.at-row", { row, cause }) : cause;
}

async function uploadWorkshop(file: File, token: string): Promise<Imported> {
  // Check the size first: if the server closes the connection mid-upload, the browser exposes no response.
  if (file.size > MAX_UPLOAD_MEGABYTES * 2 ** 20) {
    return { code: null, problem: { code: "too_large", about: `${MAX_UPLOAD_MEGABYTES}` } };
  }
  return (await fetch("imports", { ...buildAuthorizedRequest(token), method: "POST", body: file })).json();
}

export function WorkshopImport(
  { token, onImported }: { token: string; onImported: (code: string) => unknown },
) {
  const [isBusy, setBusy] = useState(false);
  const [problem, setProblem] = useState("");

  async function handleFile(file: File) {
    setBusy(true);
    setProblem("");
    const result = await uploadWorkshop(file, token).catch(() => undefined);
    if (result?.code) await onImported(result.code);
    else setProblem(result?.problem ? describeProblem(result.problem) : t("file.failed"));
    setBusy(false);
  }

  return (
    <div class="stack workshop-import">
      <FileInput accept=".json,application/json" isBusy={isBusy} onFile={handleFile}>
        {t("import.choose")}
      </FileInput>
      <p class="muted" role="status">{t(isBusy ? "import.reading" : "import.about")}</p>
      {problem && <p class="notice" role="alert">{problem}</p>}
    </div>
  );
}
