// The host's screen during the reverse captcha.

import { t } from "../../i18n/translate.ts";
import { PageHeading } from "../../ui/page-heading.tsx";
import { CaptchaScene } from "./captcha-scene.tsx";

export function CaptchaHostPanel() {
  return (
    <>
      <PageHeading text={t("captcha.host")} />
      <CaptchaScene />
    </>
  );
}
