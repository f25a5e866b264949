// The host's screen during an inquiry.
import { useState } from "preact/hooks";
import { t } from "../../i18n/translate.ts";
import type { InquiryResult, TamperingComparison } from "../../protocol.gen.ts";
import { useRequiredField } from "../../state/section-field.ts";
import { useSection, useSession } from "../../state/session.tsx";
import { Button } from "../../ui/button.tsx";
import { Field } from "../../ui/field.tsx";
import { PageHeading } from "../../ui/page-heading.tsx";
import { Select } from "../../ui/select.tsx";
import { getInquiryHeadline, InquiryScene } from "./inquiry-scene.tsx";
import { describeSliderDose } from "./run-comparison.tsx";

export function InquiryHostPanel() {
  const { view, dispatchCommand } = useSession();
  const { disclosure } = useRequiredField("inquiry", "inquiry");
  const { ballot } = useSection("ballot");
  return (
    <>
      <PageHeading text={ballot ? t("host.voting") : getInquiryHeadline(view)}>
        {ballot && (
          <Button
            key={ballot.id}
            variant="primary"
            onPress={() => dispatchCommand({ type: "close-ballot", ballot: ballot.id })}
          >
            {t(ballot.question === "exercise" ? "host.to-accuse" : "host.disclose")}
          </Button>
        )}
      </PageHeading>
      <InquiryScene>
        {disclosure?.contrast && <DoseControls disclosure={disclosure} contrast={disclosure.contrast} />}
      </InquiryScene>
    </>
  );
}

function DoseControls(
  { disclosure: { exercises, runs }, contrast: { run: runId, slider, sliders } }: {
    disclosure: InquiryResult;
    contrast: TamperingComparison;
  },
) {
  const { dispatchCommand } = useSession();
  // While a request is pending the slider shows the local position, so that late replies do not move it back.
  const [pendingPosition, setPendingPosition] = useState<{ doseIndex: number }>();
  const doseIndex = pendingPosition?.doseIndex ?? slider?.place;

  async function handleSlide(doseIndex: number) {
    const position = { doseIndex };
    setPendingPosition(position);
    await dispatchCommand(
      { type: "show-dose", run: runId, exercise: slider!.exercise, place: doseIndex },
      "dose",
    );
    setPendingPosition((currentPosition) => currentPosition === position ? undefined : currentPosition);
  }

  const dose = slider && describeSliderDose(slider, doseIndex!, exercises);
  return (
    <div class="row fields playback-controls">
      {runs.length > 1 && (
        <Select
          label={t("host.shown-run")}
          value={runId}
          options={runs.map(([runId, team]) => [runId, t("team.name", { team })])}
          onSelect={(runId) => dispatchCommand({ type: "show-dose", run: runId })}
        />
      )}
      {sliders.length > 1 && (
        <Select
          label={t("host.slider-for")}
          value={slider!.exercise}
          options={sliders.map((name) => [name, t(`exercise.${name}`)])}
          onSelect={(exercise) => dispatchCommand({ type: "show-dose", run: runId, exercise })}
        />
      )}
      {slider && (
        <Field
          label={`${t("contrast.dose")}: ${dose}${
            doseIndex === slider.armed ? ` (${t("contrast.own-dose")})` : ""
          }`}
        >
          <input
            type="range"
            min={0}
            max={slider.doses.length - 1}
            value={doseIndex}
            aria-valuetext={dose!}
            onInput={(event) => handleSlide(+event.currentTarget.value)}
          />
        </Field>
      )}
    </div>
  );
}
