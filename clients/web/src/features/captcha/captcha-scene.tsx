// The reverse captcha's results, for the projector and the host.
import { formatNumber } from "../../i18n/format.ts";
import { t } from "../../i18n/translate.ts";
import { getSection } from "../../net/sections.ts";
import type { TrialCount } from "../../protocol.gen.ts";
import { useSection, useSession } from "../../state/session.tsx";
import { Icon } from "../../ui/icon.tsx";
import { Meter } from "../../ui/meter.tsx";

export type CaptchaTrial = TrialCount["trial"];

const MAX_FACES = 60;

/** Format `error`, which is in milliseconds for "hold" and in thousandths for the other trials. */
export function formatTrialError(trial: CaptchaTrial, error: number): string {
  return t(trial === "hold" ? "captcha.ms" : "captcha.per-cent", {
    error: formatNumber(trial === "hold" ? error : error / 10, 4),
  });
}

const FACE_PATHS = {
  robot: [
    "M6 11h28v26H6zM20 11V5m-2-2h4v2h-4zM6 21H3v6h3M34 21h3v6h-3",
    "M13 19h3v3h-3zM24 19h3v3h-3zM13 30h14",
  ],
  human: ["M20 7a15 15 0 1 0 .1 0z", "M15 19v2M25 19v2M14 27q6 5 12 0"],
  awaited: ["M20 7a15 15 0 1 0 .1 0z"],
};

export function FaceIcon({ kind }: { kind: keyof typeof FACE_PATHS }) {
  return (
    <svg key={kind} class="face-icon" data-kind={kind} viewBox="0 0 40 40" aria-hidden="true">
      {FACE_PATHS[kind].map((d) => <path key={d} d={d} />)}
    </svg>
  );
}

export const TRIAL_ICON_PATHS: Record<CaptchaTrial, string> = {
  rhythm: "M4 12v16M12 12v16M20 12v16M28 12v16M36 12v16",
  line: "M10 27 30 13M7 25a4 4 0 1 0 .1 0zM33 7a4 4 0 1 0 .1 0z",
  hold: "M20 9a14 14 0 1 0 .1 0zM20 23l6-6M16 4h8",
};

export function CaptchaScene() {
  const { view } = useSession();
  const roster = useSection("roster");
  const { trials, finished: finishedCount, robots: robotCount } = useSection("trial-counts");
  const playerCount = Math.max(
    finishedCount,
    roster.teams.flatMap(({ bot, members }) => bot ? [] : members).length,
  );
  const faceCount = Math.min(playerCount, MAX_FACES);
  const getFaceKind = (playerIndex: number) =>
    playerIndex < robotCount ? "robot" : playerIndex < finishedCount ? "human" : "awaited";
  return (
    <div class="scene labour-scene">
      <div class="stack robot-summary">
        <p class="robot-count">
          {finishedCount
            ? t("captcha.count", { robots: robotCount, count: finishedCount })
            : t("captcha.nobody")}
        </p>
        <div class="face-grid" style={{ "--columns": Math.max(5, Math.ceil(Math.sqrt(2.6 * faceCount))) }}>
          {Array.from(
            { length: faceCount },
            (_, index) => <FaceIcon key={index} kind={getFaceKind(index * playerCount / faceCount)} />,
          )}
        </div>
        <p class="muted">{t("captcha.credit")}</p>
      </div>
      <ul class="stack trial-counts">
        {trials.map(({ trial, tried: triedCount, passed: passedCount, closest: smallestError }) => (
          <li key={trial} class="panel">
            <Icon shape={{ path: TRIAL_ICON_PATHS[trial] }} />
            <h2>{t(`captcha.${trial}.title`)}</h2>
            <div class="row">
              <Meter fraction={passedCount / triedCount} />
              {triedCount > 0 && <b>{t("captcha.passed-of", { passed: passedCount, tried: triedCount })}</b>}
            </div>
            <p class="muted">
              {t("captcha.limit", {
                limit: formatTrialError(trial, getSection(view, "captcha").limits[trial]),
              })} {smallestError !== null &&
                t("captcha.closest", { error: formatTrialError(trial, smallestError) })}
            </p>
          </li>
        ))}
      </ul>
    </div>
  );
}
