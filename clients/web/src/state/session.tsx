// The context that gives components the connection and its view, and the connection and refusal notices.
import { type ComponentChildren, createContext } from "preact";
import { useContext, useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import { restoreFocus } from "../a11y/focus.ts";
import { describeRefusal } from "../i18n/refusals.ts";
import { t } from "../i18n/translate.ts";
import { BROWSER_ENVIRONMENT } from "../net/browser-environment.ts";
import { Connection, type Credentials } from "../net/connection.ts";
import { EMPTY_VIEW, getSection, type SectionType, type View } from "../net/sections.ts";
import type { Command, Refusal } from "../protocol.gen.ts";
import { DraftNamespace } from "./drafts.ts";
import { forgetLastWorkshop } from "./seat-token.ts";

type Session = {
  connection: Omit<Connection, "close" | "onChange">;
  /** The view comes from a replay, and there is no live connection. */
  isReplay?: boolean;
  view: View;
  showRefusal: (refusal: Refusal) => void;
  /** Send `command`, show its refusal if there is one, and return whether it was accepted. */
  dispatchCommand: (command: Command, topic?: string) => Promise<boolean>;
};

const SessionContext = createContext<Session | undefined>(undefined);
const NOTICE_DURATION_MS = 7000;

export function useSession(): Session {
  return useContext(SessionContext)!;
}

/** Return the current view's section of `type`. Throw if the server has not sent it to this client. */
export function useSection<T extends SectionType<View>>(type: T): NonNullable<View[T]> {
  return getSection(useSession().view, type);
}

/** Provides a recorded `view`, with the clock stopped at `workshopTime`. Every command is refused. */
export function ReplaySessionProvider(
  { view, workshopTime, children }: { view: View; workshopTime: number; children: ComponentChildren },
) {
  const connection: Session["connection"] = {
    view,
    isConnected: false,
    hasPendingRequests: false,
    credentials: { role: "projector" },
    getWorkshopTime: () => workshopTime,
    sendCommand: () => Promise.resolve({ type: "refused", id: null, refusal: { code: "out-of-turn" } }),
  };
  const session: Session = {
    connection,
    view,
    isReplay: true,
    dispatchCommand: () => Promise.resolve(false),
    showRefusal() {},
  };
  return <SessionContext.Provider value={session}>{children}</SessionContext.Provider>;
}

/**
 * Return a key for the current activity, round and stage. A refusal notice is hidden when the key changes.
 */
function getTaskKey({ room, team, runs }: View): string {
  const teamRound = runs[team?.team.run ?? 0]?.round;
  return [room?.activity, teamRound?.round, teamRound?.stage.type].join();
}

type Props = {
  credentials: Credentials;
  renderRejection: (refusal: Refusal) => ComponentChildren;
  children: ComponentChildren;
};

/** Connects with `credentials`, and renders `children` once the server has sent the first view. */
export function SessionProvider({ credentials, renderRejection, children }: Props) {
  const connection = useMemo(() => new Connection(credentials, BROWSER_ENVIRONMENT), [
    credentials.code,
    credentials.token,
  ]);
  const [, rerender] = useState({});
  const [notice, setNotice] = useState<{ refusal: Refusal; taskKey: string }>();
  const hasView = connection.view !== EMPTY_VIEW;

  useLayoutEffect(() => {
    connection.onChange = () => rerender({});
    return () => connection.close();
  }, [connection]);
  useLayoutEffect(() => void (hasView && restoreFocus()), [hasView]);
  useEffect(() => {
    const timer = notice && setTimeout(() => setNotice(undefined), NOTICE_DURATION_MS);
    return () => clearTimeout(timer);
  }, [notice]);

  const showRefusal = (refusal?: Refusal) =>
    setNotice(refusal && { refusal, taskKey: getTaskKey(connection.view) });

  async function dispatchCommand(command: Command, topic?: string) {
    const reply = await connection.sendCommand(command, topic);
    showRefusal(reply.type === "refused" ? reply.refusal : undefined);
    return reply.type === "done";
  }

  const { role, code = "" } = credentials;
  // The seat token is kept: the server may only have been started with another data directory.
  if (connection.fatalRefusal?.code === "unknown-workshop") forgetLastWorkshop(code);
  if (connection.fatalRefusal) return <>{renderRejection(connection.fatalRefusal)}</>;
  return (
    <SessionContext.Provider
      value={{ connection, view: connection.view, dispatchCommand, showRefusal }}
    >
      <DraftNamespace.Provider value={[role, code, connection.view.seat?.seat].join("/")}>
        {hasView && children}
      </DraftNamespace.Provider>
      <div class="notices">
        {connection.isConnected && connection.hasPendingRequests && (
          <p class="sending-indicator" aria-hidden="true">↑ {t("link.sending")}</p>
        )}
        <div role="status">
          {!connection.isConnected && (
            <p class="notice offline">
              {connection.retryableRefusal
                ? describeRefusal(connection.retryableRefusal)
                : t(hasView ? "link.lost" : "link.first")}
            </p>
          )}
        </div>
        <div role="alert">
          {notice?.taskKey === getTaskKey(connection.view) && (
            <p class="notice">{describeRefusal(notice.refusal)}</p>
          )}
        </div>
      </div>
    </SessionContext.Provider>
  );
}
