// The projector's page. Its session has no token, and receives nothing that is secret from players.
import { describeRefusal } from "../../i18n/refusals.ts";
import { SessionProvider } from "../../state/session.tsx";
import { CenteredLayout } from "../../ui/centered-layout.tsx";
import { ThemeSwitch } from "../../ui/preferences.tsx";
import { ProjectorClicker } from "../shared/clicker.tsx";
import { ProjectorLayout } from "./projector-layout.tsx";

export function ProjectorPage({ code }: { code: string }) {
  return (
    <SessionProvider
      credentials={{ role: "projector", code }}
      renderRejection={(refusal) => (
        <CenteredLayout>
          <h1>{describeRefusal(refusal)}</h1>
        </CenteredLayout>
      )}
    >
      <ProjectorLayout />
      <ThemeSwitch />
      <ProjectorClicker code={code} />
    </SessionProvider>
  );
}
