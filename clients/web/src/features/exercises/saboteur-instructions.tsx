// The saboteur's secret instructions. They can be hidden, since team-mates may see the screen.
import { t } from "../../i18n/translate.ts";
import { useDraft } from "../../state/drafts.ts";
import { useSection, useSession } from "../../state/session.tsx";
import { Button } from "../../ui/button.tsx";

/**
 * Return the `instructions` for `runId`, or, while they are hidden, a `reopenButton` with a neutral label.
 */
export function useSaboteurInstructions(runId: number | undefined) {
  const room = useSection("room");
  const { brief } = useSession().view;
  const [isHidden, setHidden] = useDraft("brief", `${room.code}/${runId}`, false);
  if (!brief?.rounds || runId === undefined) return {};
  const handleReopen = () => (setHidden(() => false), scrollTo(0, 0));
  if (isHidden) {
    return { reopenButton: <Button variant="quiet" onPress={handleReopen}>{t("brief.reopen")}</Button> };
  }
  return {
    instructions: (
      <div class="callout saboteur-instructions" role="alert">
        <h2>{t("brief.title")}</h2>
        <p>{t("brief.text", { count: brief.rounds })}</p>
        <Button onPress={() => setHidden(() => true)}>{t("brief.hide")}</Button>
      </div>
    ),
  };
}
