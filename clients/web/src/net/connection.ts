// The connection to the server. It reconnects by itself, and resends each request until it is answered.
// This module uses no browser API: all that it needs is in `ConnectionEnvironment`.

import { generateRandomToken } from "../browser/random-token.ts";
import type { Command, Hello, Refusal, ServerFrame } from "../protocol.gen.ts";
import { type Reply, RequestQueue } from "./request-queue.ts";
import { applySection, EMPTY_VIEW, type View } from "./sections.ts";
import type { OpenTransport, Transport, TransportName } from "./transports.ts";

export type Credentials = Pick<Hello, "role" | "code" | "token">;

export type Clock = {
  /** Return milliseconds on a monotonic clock, which may stop while the device sleeps. */
  getMonotonicMs: () => number;
  /** Return milliseconds since the epoch. This clock keeps running while the device sleeps. */
  getEpochMs: () => number;
  /** Call `callback` once after `delayMs`, and return a function that cancels the call. */
  startTimeout: (callback: () => void, delayMs: number) => () => void;
  /** Call `callback` every `intervalMs`, and return a function that stops the calls. */
  startInterval: (callback: () => void, intervalMs: number) => () => void;
};

export type ConnectionEnvironment = {
  clock: Clock;
  transports: Record<TransportName, OpenTransport>;
  isPageHidden: () => boolean;
  /** Call `listener` whenever the network may have changed silently. Return a function that unsubscribes. */
  subscribeToWake: (listener: () => void) => () => void;
  /** Return the value last given to `saveFallbackScore`, which outlasts a reload, or else 0. */
  loadFallbackScore: () => number;
  saveFallbackScore: (score: number) => void;
};

const PROTOCOL_VERSION = 1;
const TICK_INTERVAL_MS = 250;
// A longer gap between two ticks means that the device was asleep.
const SLEEP_GAP_MS = 2000;
// How long the server may take to respond before the transport is abandoned: after a wake, and otherwise.
// Both grow, up to the maximum, on a network that has proved slow.
const WAKE_RESPONSE_TIMEOUT_MS = 1000;
const RESPONSE_TIMEOUT_MS = 5000;
const MAX_RESPONSE_TIMEOUT_MS = 30_000;
// The server pings an idle connection after 15 s at most.
const IDLE_TIMEOUT_MS = 20_000;
const MAX_RECONNECT_DELAY_MS = 1000;
// Fewer consecutive failed handshakes indicate a lossy network, not a blocked transport.
const HANDSHAKES_BEFORE_FALLBACK = 3;
const RATE_LIMIT_DELAY_MS = 250;
// These refusals are temporary, so the connection keeps retrying, at a longer interval.
const RETRYABLE_CODES = ["too-many-guesses", "too-many-onlookers", "server-full", "damaged-workshop"];
const REFUSED_RECONNECT_DELAY_MS = 3000;

/** One client's connection to a workshop, and the `view` that it has received. It outlasts its transports. */
export class Connection {
  view: View = EMPTY_VIEW;
  isConnected = false;
  /** Why the server rejected this client permanently. */
  fatalRefusal?: Refusal;
  /** Why the server rejected the last handshake, if a later one may succeed. */
  retryableRefusal?: Refusal;
  onChange = () => {};

  private clock: Clock;
  private senderId = generateRandomToken(6);
  private transport?: Transport;
  private transportName: TransportName = "websocket";
  /** Evidence that only polling gets through: 1 for each fallback from a failed WebSocket, 2 from a hung one. */
  private fallbackScore: number;
  private hasHandshakeHung = false;
  private requests = new RequestQueue();
  private clockOffsetMs = 0;
  private helloSentAtMs = 0;
  private receivedAtMs = -Infinity;
  private responseDeadlineMs = Infinity;
  private reconnectCount = 0;
  private failedHandshakeCount = 0;
  private timeoutCount = 0;
  private roundTripMs = 0;
  private tickedAtEpochMs: number;
  private cancelReconnect?: () => void;
  private stopTicking: () => void;
  private unsubscribeFromWake: () => void;

  constructor(public credentials: Credentials, private environment: ConnectionEnvironment) {
    this.clock = environment.clock;
    this.fallbackScore = environment.loadFallbackScore();
    this.tickedAtEpochMs = this.clock.getEpochMs();
    this.stopTicking = this.clock.startInterval(() => this.checkTimeouts(), TICK_INTERVAL_MS);
    this.unsubscribeFromWake = environment.subscribeToWake(() => this.handleWake());
    this.openTransport();
  }

  /** Return the time on the workshop's clock, in milliseconds. It does not depend on the device's date. */
  getWorkshopTime(): number {
    return this.clock.getMonotonicMs() + this.clockOffsetMs;
  }

  get hasPendingRequests(): boolean {
    return !this.requests.isEmpty;
  }

  /** Queue `command` and return its reply. It replaces an unsent command that has the same `topic`. */
  sendCommand(command: Command, topic?: string): Promise<Reply> {
    const hadPendingRequests = this.hasPendingRequests;
    const reply = this.requests.enqueue(command, topic, this.view);
    // Requests that are made in one task go in one message.
    queueMicrotask(() => this.sendRequests());
    if (!hadPendingRequests) this.onChange();
    return reply;
  }

  close(): void {
    this.stopTicking();
    this.unsubscribeFromWake();
    this.closeTransport();
  }

  private closeTransport(): void {
    this.cancelReconnect?.();
    this.transport?.close();
    this.transport = undefined;
    this.isConnected = false;
    this.requests.markForResend();
    this.responseDeadlineMs = Infinity;
  }

  /** Polling is tried first once a WebSocket has failed twice where polling worked, or has hung once. */
  private get preferredTransportName(): TransportName {
    return this.fallbackScore > 1 ? "polling" : "websocket";
  }

  private openTransport(transportName = this.preferredTransportName): void {
    this.closeTransport();
    this.transportName = transportName;
    this.helloSentAtMs = this.clock.getMonotonicMs();
    this.transport = this.environment.transports[transportName](
      { type: "hello", sender: this.senderId, version: PROTOCOL_VERSION, ...this.credentials },
      (frames) => this.handleFrames(frames),
      () => this.handleDisconnect(),
    );
    this.expectResponse(RESPONSE_TIMEOUT_MS);
    this.onChange();
  }

  /** Schedule a reconnection, or try the other transport at once if the preferred one seems blocked. */
  private handleDisconnect(hasTimedOut = false): void {
    if (this.receivedAtMs < this.helloSentAtMs) {
      this.retryableRefusal = undefined;
      if (this.transportName === this.preferredTransportName) {
        this.hasHandshakeHung = this.clock.getMonotonicMs() - this.helloSentAtMs > RESPONSE_TIMEOUT_MS;
        if (hasTimedOut || ++this.failedHandshakeCount >= HANDSHAKES_BEFORE_FALLBACK) {
          return this.openTransport(this.transportName === "polling" ? "websocket" : "polling");
        }
      }
    }
    this.closeTransport();
    const maxDelayMs = this.retryableRefusal
      ? REFUSED_RECONNECT_DELAY_MS
      : Math.min(MAX_RECONNECT_DELAY_MS, 100 * 2 ** this.reconnectCount++);
    // The jitter keeps a whole room from reconnecting in the same instant.
    const delayMs = maxDelayMs * (0.5 + Math.random() / 2);
    this.cancelReconnect = this.clock.startTimeout(() => this.openTransport(), delayMs);
    this.onChange();
  }

  private sendPing(timeoutMs: number): void {
    this.transport?.send({ type: "ping" });
    this.expectResponse(timeoutMs);
  }

  private sendRequests(): void {
    if (!this.isConnected) return;
    const frames = this.requests.takeSendable(this.view);
    if (frames.length) this.transport?.send(...frames);
    // Polls and requests are separate HTTP requests, so a received section does not show that a request arrived.
    if (this.hasPendingRequests) this.expectResponse(RESPONSE_TIMEOUT_MS);
  }

  /** Require a frame within `baseTimeoutMs`, or longer on a slow network. An earlier deadline stands. */
  private expectResponse(baseTimeoutMs: number): void {
    const timeoutMs = Math.min(
      MAX_RESPONSE_TIMEOUT_MS,
      Math.max(baseTimeoutMs * 2 ** this.timeoutCount, 3 * this.roundTripMs),
    );
    this.responseDeadlineMs = Math.min(this.responseDeadlineMs, this.clock.getMonotonicMs() + timeoutMs);
  }

  /** Probe the transport, which may look open and be dead after a sleep or a change of network. */
  private handleWake(): void {
    if (this.environment.isPageHidden()) return;
    // The sleep may have caused the earlier timeouts.
    this.timeoutCount = 0;
    if (this.isConnected) this.sendPing(WAKE_RESPONSE_TIMEOUT_MS);
    else if (!this.transport) this.openTransport();
    else this.expectResponse(WAKE_RESPONSE_TIMEOUT_MS);
  }

  private checkTimeouts(): void {
    const nowMs = this.clock.getMonotonicMs();
    const epochMs = this.clock.getEpochMs();
    // Timers stop while a device sleeps, and not every browser fires an event when it wakes.
    const hasSlept = epochMs - this.tickedAtEpochMs > SLEEP_GAP_MS;
    this.tickedAtEpochMs = epochMs;
    if (hasSlept) this.handleWake();
    else if (nowMs > this.responseDeadlineMs) {
      if (this.isConnected) return this.openTransport();
      if (this.transportName !== this.preferredTransportName) this.timeoutCount++;
      this.handleDisconnect(true);
    } else if (
      this.isConnected && this.responseDeadlineMs === Infinity && nowMs - this.receivedAtMs > IDLE_TIMEOUT_MS
    ) {
      this.sendPing(RESPONSE_TIMEOUT_MS);
    }
  }

  private completeHandshake(): void {
    this.isConnected = true;
    this.retryableRefusal = undefined;
    this.fallbackScore = this.transportName === "polling"
      ? this.fallbackScore + (this.hasHandshakeHung ? 2 : 1)
      : 0;
    this.environment.saveFallbackScore(this.fallbackScore);
    this.reconnectCount = this.failedHandshakeCount = this.timeoutCount = 0;
    this.roundTripMs = this.receivedAtMs - this.helloSentAtMs;
  }

  private handleFrames(frames: ServerFrame[]): void {
    this.receivedAtMs = this.clock.getMonotonicMs();
    this.responseDeadlineMs = Infinity;
    for (const frame of frames) {
      if ("clock" in frame && typeof frame.clock === "number") {
        this.clockOffsetMs = frame.clock - this.receivedAtMs;
      }
      switch (frame.type) {
        case "reset":
          this.view = EMPTY_VIEW;
          if (!this.isConnected) this.completeHandshake();
          break;
        case "done":
        case "refused":
          if (frame.type === "refused" && frame.refusal.code === "too-fast") {
            this.clock.startTimeout(() => {
              this.requests.markForResend(frame.id);
              this.sendRequests();
            }, RATE_LIMIT_DELAY_MS);
          } else this.requests.resolveRequest(frame);
          break;
        case "bye":
          if (RETRYABLE_CODES.includes(frame.refusal.code)) {
            this.retryableRefusal = frame.refusal;
            return this.handleDisconnect();
          }
          this.fatalRefusal = frame.refusal;
          this.close();
          break;
        case "ping":
          this.transport?.send({ type: "pong" });
          break;
        case "pong":
          break;
        default:
          this.view = applySection(this.view, frame);
      }
    }
    this.sendRequests();
    this.onChange();
  }
}
