// Authenticated downloads. The token is sent in a header, never in the URL, so a plain link cannot be used.
import { useState } from "preact/hooks";
import { language } from "../../i18n/locale.ts";
import { t } from "../../i18n/translate.ts";
import { buildAuthorizedRequest } from "../../net/authorization.ts";
import { useSession } from "../../state/session.tsx";

// Safari reads the blob only after the user has confirmed its download prompt.
const BLOB_LIFETIME_MS = 60_000;

async function fetchAndSaveFile(url: string, token?: string): Promise<void> {
  const response = await fetch(url, buildAuthorizedRequest(token));
  if (!response.ok) throw new Error(response.statusText);
  const anchor = document.createElement("a");
  anchor.download = decodeURIComponent(response.headers.get("Content-Disposition")!.split("UTF-8''")[1]);
  anchor.href = URL.createObjectURL(await response.blob());
  anchor.click();
  setTimeout(() => URL.revokeObjectURL(anchor.href), BLOB_LIFETIME_MS);
}

/** Return a function that downloads this workshop's file from `route`, and a notice to render if it fails. */
export function useDownload(route: "exports" | "keepsakes") {
  const { code, token } = useSession().connection.credentials;
  const [hasFailed, setHasFailed] = useState(false);

  function downloadFile(options: Record<string, string | boolean>) {
    const query = new URLSearchParams({ ...options, language });
    setHasFailed(false);
    return fetchAndSaveFile(`${route}/${code}?${query}`, token).catch(() => setHasFailed(true));
  }

  return { downloadFile, failureNotice: hasFailed && <p class="notice" role="alert">{t("take.failed")}</p> };
}
