// Background jobs that the server has stopped retrying, and what the host can do about each.
import { t } from "../../i18n/translate.ts";
import type { View } from "../../net/sections.ts";
import { useSession } from "../../state/session.tsx";
import { Button } from "../../ui/button.tsx";

/** Return whether the server has stopped retrying a job of `kind`, which is then not shown as in progress. */
export function hasJobFailed(view: View, kind: "plan" | "replan" | "preview"): boolean {
  return view["failed-jobs"]?.jobs.some((job) => job.kind === kind) ?? false;
}

export function FailedJobs() {
  const { view, dispatchCommand } = useSession();
  const jobs = view["failed-jobs"]?.jobs ?? [];
  if (!jobs.length) return null;
  // Several runs can fail in the same way.
  const messages = new Set(
    jobs.map(({ kind, cause }) => `${t(`jobs.${cause}`)} ${t(`jobs.failed.${kind}`)}`),
  );
  return (
    <div class="callout" role="alert">
      {[...messages].map((message) => <p key={message}>{message}</p>)}
      <div class="row">
        <Button variant="primary" onPress={() => dispatchCommand({ type: "retry-jobs" })}>
          {t("jobs.retry")}
        </Button>
      </div>
    </div>
  );
}
