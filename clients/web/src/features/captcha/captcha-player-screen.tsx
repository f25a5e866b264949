// A player's reverse captcha screen. The three trials can be taken in any order and repeated.
import { formatNumber } from "../../i18n/format.ts";
import { t } from "../../i18n/translate.ts";
import { useDraft } from "../../state/drafts.ts";
import { useSection, useSession } from "../../state/session.tsx";
import { Button } from "../../ui/button.tsx";
import { Icon } from "../../ui/icon.tsx";
import { OptionGroup } from "../../ui/option-group.tsx";
import { PageHeading } from "../../ui/page-heading.tsx";
import { ResultMark } from "../../ui/result-mark.tsx";
import { HoldInput, LineInput, RhythmInput } from "./captcha-inputs.tsx";
import { type CaptchaTrial, FaceIcon, formatTrialError, TRIAL_ICON_PATHS } from "./captcha-scene.tsx";

const INPUT_BY_TRIAL = { rhythm: RhythmInput, line: LineInput, hold: HoldInput };
const TRIALS = Object.keys(INPUT_BY_TRIAL) as CaptchaTrial[];

export function CaptchaPlayerScreen() {
  const { view, dispatchCommand } = useSession();
  const room = useSection("room");
  const { limits, hold: holdMs, robots } = useSection("captcha");
  const attempts = view.attempts?.trials ?? {};
  const [trial, setTrial] = useDraft<CaptchaTrial>("trial", room.code, "rhythm");
  const [TrialInput, attempt] = [INPUT_BY_TRIAL[trial], attempts[trial]];
  const nextTrial = TRIALS.find((trialName) => !attempts[trialName]);
  const isRobot = TRIALS.every((trialName) => attempts[trialName]?.passed);
  const renderTab = (trialName: CaptchaTrial) => (
    <span class="trial-tab">
      <Icon shape={{ path: TRIAL_ICON_PATHS[trialName] }} />
      {t(`captcha.${trialName}`)}
      {attempts[trialName] && <ResultMark isCorrect={attempts[trialName].passed} />}
    </span>
  );
  const limit = formatTrialError(trial, limits[trial]);
  return (
    <>
      <PageHeading text={t(nextTrial ? "captcha.prompt" : isRobot ? "captcha.robot" : "captcha.human")} />
      <div class="columns">
        <div class="stack">
          <OptionGroup
            label={t("captcha.trials")}
            value={trial}
            options={TRIALS.map((trialName) => [trialName, renderTab(trialName)])}
            onSelect={(trialName) => setTrial(() => trialName)}
          />
          <div class="panel stack">
            <p>{t(`captcha.${trial}.how`, { seconds: formatNumber(holdMs / 1000) })}</p>
            <TrialInput onAttempt={dispatchCommand} />
            <p role="status">
              {attempt
                ? (
                  <b>
                    {t(attempt.passed ? "captcha.passed" : "captcha.failed", {
                      error: formatTrialError(trial, attempt.error),
                      limit,
                    })}
                  </b>
                )
                : t("captcha.limit", { limit })}
            </p>
            {attempt && nextTrial && (
              <Button variant="primary" onPress={() => setTrial(() => nextTrial)}>{t("captcha.next")}</Button>
            )}
          </div>
          {!nextTrial && (
            <p class="own-face">
              <FaceIcon kind={isRobot ? "robot" : "human"} />
              {robots.per_cent
                ? t("captcha.share", { share: robots.done })
                : t("captcha.count", { robots: robots.done, count: robots.done + robots.waiting })}
            </p>
          )}
          <p class="muted">{t("captcha.records")}</p>
        </div>
      </div>
    </>
  );
}
