// The host's settings: timers, quorum, scores, chat, confirmations and the MQTT feed.
import { t } from "../../i18n/translate.ts";
import type { MessageKey } from "../../locales/keys.ts";
import type { Settings } from "../../protocol.gen.ts";
import { useSection, useSession } from "../../state/session.tsx";
import { useOptimisticSettings } from "../../state/use-optimistic-settings.ts";
import { Checkbox } from "../../ui/checkbox.tsx";
import { CollapsibleSection } from "../../ui/collapsible-section.tsx";
import { Select } from "../../ui/select.tsx";

type DelaySetting = "timer" | "oracle_delay" | "draw_delay";

function formatDelay(seconds: number): string {
  return seconds && seconds % 60 === 0
    ? t("minutes", { count: seconds / 60 })
    : t("seconds", { count: seconds });
}

export function SettingsPanel() {
  const { dispatchCommand } = useSession();
  const controls = useSection("controls");
  const feed = useSection("feed");
  const [settings, updateSettings] = useOptimisticSettings<Settings>(
    controls.settings,
    (settings) => ({ type: "configure", settings }),
  );
  const renderDelaySelect = (
    name: DelaySetting,
    presetSeconds: (number | null)[],
    nullLabelKey?: MessageKey,
  ) => (
    <Select<number | null>
      label={t(`pace.${name}`)}
      value={settings[name]}
      options={[...new Set([...presetSeconds, settings[name]])].map((
        value,
      ) => [value, value === null ? t(nullLabelKey!) : formatDelay(value)])}
      onSelect={(value) => updateSettings({ [name]: value })}
    />
  );
  return (
    <CollapsibleSection title={t("pace.title")}>
      {renderDelaySelect("timer", [null, 30, 60, 90, 120, 180, 300], "pace.no-timer")}
      {renderDelaySelect("draw_delay", [null, 3, 6, 10, 20], "pace.by-hand")}
      {renderDelaySelect("oracle_delay", [2, 5, 10, 20, 30])}
      <Select<number | null>
        label={t("pace.quorum")}
        value={settings.quorum ?? null}
        options={[...new Set([null, 50, 70, 80, 90, settings.quorum ?? null])].map((
          percent,
        ) => [percent, percent ? t("pace.share", { count: percent }) : t("pace.everybody")])}
        onSelect={(quorum) => updateSettings({ quorum })}
      />
      {(["scores", "chat"] as const).map((name) => (
        <Checkbox
          key={name}
          label={t(`pace.${name}`)}
          checked={settings[name]!}
          onToggle={() => updateSettings({ [name]: !settings[name] })}
        />
      ))}
      <Checkbox
        label={t("pace.confirm")}
        checked={settings.confirm_moves}
        onToggle={() => updateSettings({ confirm_moves: !settings.confirm_moves })}
      />
      {feed.topic && (
        <>
          <Checkbox
            label={t("feed.switch")}
            checked={feed.on}
            onToggle={() => dispatchCommand({ type: "switch-feed", on: !feed.on })}
          />
          {feed.on && <p class="muted">{t("feed.topic", { topic: `${feed.topic}/#` })}</p>}
        </>
      )}
    </CollapsibleSection>
  );
}
