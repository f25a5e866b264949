// The WebSocket and HTTP polling transports. Each closes on failure, and `Connection` then opens a new one.
import { decode, encode } from "@msgpack/msgpack";
import { generateRandomToken } from "../browser/random-token.ts";
import { localStore } from "../browser/storage.ts";
import type { ClientFrame, ServerFrame } from "../protocol.gen.ts";

/** A channel for frames. It invokes no callback after `close`. */
export type Transport = { send: (...frames: ClientFrame[]) => void; close: () => void };
export type OpenTransport = (
  helloFrame: ClientFrame,
  onFrames: (frames: ServerFrame[]) => void,
  onDisconnect: () => void,
) => Transport;
export type TransportName = keyof typeof TRANSPORTS;

// A poll that fails later than this was idle and closed by a proxy. An earlier failure is a network error.
const MIN_IDLE_POLL_MS = 500;
// HTTP statuses with which the server reports that the connection is gone, so a retry cannot succeed.
const CONNECTION_GONE_STATUSES = [409, 410];

const MAX_POLL_RETRIES = 2;
// A browser has six HTTP/1.1 connections to a server, for all of its tabs. Long polls may take only some.
const MAX_LONG_POLLS = 3;
const SLOT_PREFIX = "long-poll:";
// Longer than the server holds a poll. A crashed tab's slot is free after this.
const SLOT_TTL_MS = 25_000;
const SHORT_POLL_INTERVAL_MS = 500;
const REPLY_POLL_TIMEOUT_MS = 1000;

const encodeMessage = (...frames: ClientFrame[]) =>
  encode(frames.length > 1 ? frames : frames[0], { ignoreUndefined: true });

const openWebSocket: OpenTransport = (helloFrame, onFrames, onDisconnect) => {
  let socket: WebSocket;
  try {
    socket = new WebSocket(new URL("ws", location.href).href.replace(/^http/, "ws"));
  } catch {
    // Safari throws if the content security policy forbids the URL, which a policy added by a proxy may do.
    const timer = setTimeout(onDisconnect);
    return { send() {}, close: () => clearTimeout(timer) };
  }
  socket.binaryType = "arraybuffer";
  socket.onopen = () => socket.send(encodeMessage(helloFrame));
  socket.onmessage = ({ data }) => onFrames(decode(data) as ServerFrame[]);
  socket.onclose = onDisconnect;
  return {
    send: (...frames) => socket.readyState === WebSocket.OPEN && socket.send(encodeMessage(...frames)),
    close() {
      socket.onopen = socket.onmessage = socket.onclose = null;
      socket.close();
    },
  };
};

/** Take or renew a long-poll slot. Return false if other tabs hold them all. Visible tabs have priority. */
function acquireSlot(slotKey: string): boolean {
  const otherSlotCount = localStore.removeExpired(SLOT_PREFIX).filter((key) => key !== slotKey).length;
  const isAcquired = otherSlotCount < (document.hidden ? 1 : MAX_LONG_POLLS);
  localStore.set(slotKey, isAcquired ? { expiresAt: Date.now() + SLOT_TTL_MS } : undefined);
  return isAcquired;
}

const openPolling: OpenTransport = (helloFrame, onFrames, onDisconnect) => {
  const abortController = new AbortController();
  const slotKey = SLOT_PREFIX + generateRandomToken(4);
  const sendBuffer: ClientFrame[] = [];
  let ticket = "none";
  let isReplyDue = true;
  let endPollDelay = () => {};

  async function postRequest(
    endpoint: string,
    body: Uint8Array | string,
    requestOptions: RequestInit = { signal: abortController.signal },
  ) {
    const headers = { Authorization: `Bearer ${ticket}` };
    const response = await fetch(`poll/${endpoint}`, {
      method: "POST",
      headers,
      body: body as BodyInit,
      ...requestOptions,
    });
    if (!response.ok) throw response.status;
    return await response.arrayBuffer();
  }

  async function runReceiveLoop() {
    for (let receivedCount = 0, retryCount = 0; !abortController.signal.aborted;) {
      const startedAtMs = performance.now();
      // A tab without a slot polls at intervals, and holds a connection only while it expects a reply.
      const hasSlot = acquireSlot(slotKey);
      const body = hasSlot
        ? `${receivedCount}`
        : `${receivedCount} ${isReplyDue ? REPLY_POLL_TIMEOUT_MS : 0}`;
      isReplyDue = false;
      const message = await postRequest("receive", body).then(
        (response) => (retryCount = 0, response),
        (error) => {
          if (CONNECTION_GONE_STATUSES.includes(error)) throw error;
          if (performance.now() - startedAtMs > MIN_IDLE_POLL_MS) retryCount = 0;
          else if (++retryCount > MAX_POLL_RETRIES) throw error;
        },
      );
      if (message?.byteLength && !abortController.signal.aborted) {
        receivedCount++;
        onFrames(decode(message) as ServerFrame[]);
      } else if (!hasSlot && !isReplyDue) {
        await new Promise<void>((resolve) => setTimeout(endPollDelay = resolve, SHORT_POLL_INTERVAL_MS));
      }
    }
  }

  async function flushSendBuffer() {
    const frames = sendBuffer.splice(0);
    await postRequest("send", encodeMessage(...frames));
    isReplyDue ||= frames.some(({ type }) => type !== "pong");
    endPollDelay();
  }

  function closeTransport() {
    removeEventListener("pagehide", handleDisconnect);
    // Without this request, the room would wait for a departed player until the server's keepalive timed out.
    if (!abortController.signal.aborted && ticket !== "none") {
      postRequest("close", "", { keepalive: true }).catch(() => {});
    }
    abortController.abort();
    localStore.set(slotKey, undefined);
  }

  function handleDisconnect() {
    if (abortController.signal.aborted) return;
    closeTransport();
    onDisconnect();
  }

  // HTTP requests can be reordered, so each send waits for the previous one and takes all buffered frames.
  let sendChain: Promise<unknown> = postRequest("open", encodeMessage(helloFrame)).then((ticketBytes) => {
    ticket = new TextDecoder().decode(ticketBytes);
    runReceiveLoop().catch(handleDisconnect);
  }, handleDisconnect);
  addEventListener("pagehide", handleDisconnect);
  return {
    send(...frames) {
      if (!sendBuffer.length) sendChain = sendChain.then(flushSendBuffer).catch(handleDisconnect);
      sendBuffer.push(...frames);
    },
    close: closeTransport,
  };
};

export const TRANSPORTS = { websocket: openWebSocket, polling: openPolling };
