// The entry point: renders the page that the URL selects.
import "../browser/page-translation.ts";
import { type ComponentChildren, render } from "preact";
import { announceHeadings } from "../a11y/live-region.ts";
import { language } from "../i18n/locale.ts";
import { parseWorkshopCode } from "../net/workshop-code.ts";
import { JoinCodePage } from "../pages/player/join-code-page.tsx";
import { PlayerPage } from "../pages/player/player-page.tsx";
import { CenteredLayout } from "../ui/centered-layout.tsx";
import { LazyBundle } from "../ui/lazy-bundle.tsx";

/** The last path segment in upper case: a workshop code, or a page name such as "HOST". */
const pathCode = parseWorkshopCode(location.pathname.split("/").pop()!);
const queryCode = parseWorkshopCode(new URLSearchParams(location.search).get("code") ?? "");

function renderLoadFailure(text: string, hasFailed: boolean) {
  return hasFailed && (
    <CenteredLayout>
      <h1>{text}</h1>
    </CenteredLayout>
  );
}

function renderPage(): ComponentChildren {
  document.documentElement.lang = language;
  switch (pathCode.toLowerCase()) {
    case "host":
    case "kit":
      return (
        <LazyBundle
          name="host"
          renderFallback={renderLoadFailure}
          render={({ HostPage }) => <HostPage code={queryCode} isKit={pathCode === "KIT"} />}
        />
      );
    case "replay":
      return (
        <LazyBundle
          name="host"
          renderFallback={renderLoadFailure}
          render={({ ReplayPage }) => <ReplayPage code={queryCode} />}
        />
      );
    case "projector":
      return (
        <LazyBundle
          name="projector"
          renderFallback={renderLoadFailure}
          render={({ ProjectorPage }) => <ProjectorPage code={queryCode} />}
        />
      );
    case "check":
      return (
        <LazyBundle
          name="check"
          renderFallback={renderLoadFailure}
          render={({ NetworkCheckPage }) => <NetworkCheckPage />}
        />
      );
  }
  return pathCode ? <PlayerPage code={pathCode} /> : <JoinCodePage />;
}

render(<LazyBundle name="player" renderFallback={renderLoadFailure} render={renderPage} />, document.body);
announceHeadings();
// startup-check.ts reads this.
document.documentElement.dataset.started = "";
