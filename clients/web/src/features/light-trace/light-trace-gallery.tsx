// The light traces that players have chosen to show.

import type { ComponentChildren } from "preact";
import { t } from "../../i18n/translate.ts";
import { useSection } from "../../state/session.tsx";
import { EXAMPLE_TRACE, LightTraceImage } from "./light-trace-image.tsx";

/** `renderCaption` receives each trace's id and its index in the gallery. */
export function LightTraceGallery(
  { renderCaption }: { renderCaption?: (traceId: number, index: number) => ComponentChildren },
) {
  const { plates: traces, count } = useSection("plates");
  const rowCount = traces.length > 3 ? 2 : 1;
  return (
    <div class="light-trace-gallery" data-theme="dark">
      {traces.length > 0
        ? (
          <ul style={{ "--columns": Math.ceil(traces.length / rowCount), "--rows": rowCount }}>
            {traces.map(({ plate: traceId, points }, index) => (
              <li key={traceId}>
                <LightTraceImage points={points} label={t("light.plate")} />
                {renderCaption?.(traceId, index)}
              </li>
            ))}
          </ul>
        )
        : (
          <div class="empty-gallery">
            <LightTraceImage points={EXAMPLE_TRACE} label={t("light.example")} />
            <h2>{t("light.none")}</h2>
          </div>
        )}
      <p>{count > traces.length ? t("light.latest", { shown: traces.length, count }) : t("light.key")}</p>
    </div>
  );
}
