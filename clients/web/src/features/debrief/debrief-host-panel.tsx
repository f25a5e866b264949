// The host's screen during the debrief.
import { t } from "../../i18n/translate.ts";
import { useSection, useSession } from "../../state/session.tsx";
import { Button } from "../../ui/button.tsx";
import { PageHeading } from "../../ui/page-heading.tsx";
import { DEBRIEF_THEMES, DebriefScene, getDebriefHeadline } from "./debrief-scene.tsx";

export function DebriefHostPanel() {
  const { view, dispatchCommand } = useSession();
  const { theme } = useSection("theme");
  const changeTheme = (offset: number) => dispatchCommand({ type: "show-theme", theme: theme + offset });
  return (
    <>
      <PageHeading text={getDebriefHeadline(view)}>
        <div class="row">
          <Button disabled={!theme} onPress={() => changeTheme(-1)}>{t("host.previous-page")}</Button>
          <Button
            variant="primary"
            disabled={theme === DEBRIEF_THEMES.length - 1}
            onPress={() => changeTheme(1)}
          >
            {t("host.next-page")}
          </Button>
        </div>
      </PageHeading>
      <DebriefScene />
    </>
  );
}
