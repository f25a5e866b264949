// The host's gallery of light traces, with their owners and a control to remove each.

import { t } from "../../i18n/translate.ts";
import { useSection, useSession } from "../../state/session.tsx";
import { Button } from "../../ui/button.tsx";
import { PageHeading } from "../../ui/page-heading.tsx";
import { LightTraceGallery } from "./light-trace-gallery.tsx";

export function LightTraceHostPanel() {
  const { dispatchCommand } = useSession();
  const { names } = useSection("plate-owners");
  return (
    <>
      <PageHeading text={t("light.host")} />
      <LightTraceGallery
        renderCaption={(traceId, index) => (
          <div class="row space-between">
            <bdi>{names[index]}</bdi>
            <Button
              variant="quiet"
              label={t("light.take-down-of", { name: names[index] })}
              onPress={() => dispatchCommand({ type: "take-down-light", plate: traceId })}
            >
              {t("light.take-down")}
            </Button>
          </div>
        )}
      />
    </>
  );
}
