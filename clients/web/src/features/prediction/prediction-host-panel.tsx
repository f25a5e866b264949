// The host's screen while the room predicts.
import { t } from "../../i18n/translate.ts";
import { useRequiredField } from "../../state/section-field.ts";
import { useSession } from "../../state/session.tsx";
import { Button } from "../../ui/button.tsx";
import { PageHeading } from "../../ui/page-heading.tsx";
import { getCurrentResult, getPredictionHeadline, PredictionScene } from "./prediction-scene.tsx";

export function PredictionHostPanel() {
  const { view, dispatchCommand } = useSession();
  const prediction = useRequiredField("prediction", "prediction");
  const { current } = prediction;
  const commandType = getCurrentResult(prediction) ? "next-object" : "reveal-object";
  return (
    <>
      <PageHeading text={getPredictionHeadline(view, "host.guessing")}>
        {current && (
          <Button
            key={commandType}
            variant={commandType === "next-object" ? "primary" : undefined}
            onPress={() => dispatchCommand({ type: commandType, object_id: current.object_id })}
          >
            {t(
              commandType === "reveal-object"
                ? "host.reveal"
                : prediction.number < prediction.count
                ? "host.next-object"
                : "host.last-object",
            )}
          </Button>
        )}
      </PageHeading>
      <PredictionScene />
    </>
  );
}
