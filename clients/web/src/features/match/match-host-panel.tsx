// The host's screen during a match.
import type { ComponentChildren } from "preact";
import { t } from "../../i18n/translate.ts";
import type { View } from "../../net/sections.ts";
import { getRequiredField, useRequiredField } from "../../state/section-field.ts";
import { useSession } from "../../state/session.tsx";
import { Button } from "../../ui/button.tsx";
import { ConfirmButton } from "../../ui/confirm-prompt.tsx";
import { PageHeading } from "../../ui/page-heading.tsx";
import { getMatchHeadline, MatchOverview } from "./match-overview.tsx";

export function MatchHostPanel({ children }: { children: ComponentChildren }) {
  const { view, dispatchCommand } = useSession();
  const { phase, ready, trial } = useRequiredField("match", "match");
  return (
    <>
      <PageHeading text={phase === "choosing" ? t("match.host-choosing") : getMatchHeadline(view)}>
        <div class="row" key={phase}>
          {phase === "choosing" && (
            <Button
              variant="primary"
              disabled={!ready}
              onPress={() => dispatchCommand({ type: "start-match" })}
            >
              {t("match.start")}
            </Button>
          )}
          {phase === "training" && (
            <ConfirmButton
              label={t("match.judge")}
              question={t("match.judge-question")}
              onPress={() => dispatchCommand({ type: "judge-match" })}
            />
          )}
          {phase === "testing" && (
            <>
              <button
                type="button"
                class="primary"
                onClick={() => dispatchCommand({ type: "show-tests", count: trial!.graph.cards.length + 1 })}
              >
                {t("match.next")}
              </button>
              <Button onPress={() => dispatchCommand({ type: "show-tests", count: trial!.count })}>
                {t("match.rest")}
              </Button>
            </>
          )}
          {phase === "over" && (
            <Button onPress={() => dispatchCommand({ type: "rematch" })}>{t("host.rematch")}</Button>
          )}
        </div>
      </PageHeading>
      {children}
      <MatchOverview />
    </>
  );
}

/** Return a warning if the match's test has begun and is not over. */
export function describeUnfinishedTest(view: View): string | undefined {
  return getRequiredField(view, "match", "match").phase === "testing" ? t("agenda.untested") : undefined;
}
