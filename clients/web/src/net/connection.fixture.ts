// A real `Connection` on a fake clock and in-memory transports, for tests.

import type { ClientFrame, Command, ServerFrame } from "../protocol.gen.ts";
import { FakeClock } from "../test-support/fake-clock.ts";
import { createRng } from "../test-support/random.ts";
import { Connection } from "./connection.ts";
import type { Reply } from "./request-queue.ts";
import type { OpenTransport, TransportName } from "./transports.ts";

export const CREDENTIALS = { role: "player", code: "ABCDEF", token: "seat-token" } as const;

export function buildBlockingCommand(text = ""): Command {
  return { type: "say", text };
}

export function buildPipelinedCommand(text = ""): Command {
  return { type: "write", run: 1, round: 1, cell: "a", text };
}

/** Records what the client sends. Like a real transport, it calls no callback once it is closed. */
export class FakeTransport {
  /** The frames of each `send` call. The hello is not among them. */
  messages: ClientFrame[][] = [];
  isClosed = false;
  onSend = (_frames: ClientFrame[]) => {};

  constructor(
    readonly name: TransportName,
    readonly openedAtMs: number,
    readonly hello: ClientFrame,
    private onFrames: (frames: ServerFrame[]) => void,
    private onDisconnect: () => void,
  ) {}

  get requestIds(): number[] {
    return this.messages.flat().flatMap((frame) => frame.type === "request" ? [frame.id] : []);
  }

  send(...frames: ClientFrame[]): void {
    this.messages.push(frames);
    this.onSend(frames);
  }

  close(): void {
    this.isClosed = true;
  }

  deliverFrames(...frames: ServerFrame[]): void {
    if (!this.isClosed) this.onFrames(frames);
  }

  dropConnection(): void {
    if (!this.isClosed) this.onDisconnect();
  }
}

type DriverOptions = { fallbackScore?: number; seed?: number; onOpen?: (transport: FakeTransport) => void };

/** Owns a `Connection` and its whole environment. It replaces `Math.random`, which jitters the backoff. */
export class ConnectionDriver {
  readonly clock = new FakeClock();
  readonly transports: FakeTransport[] = [];
  readonly wakeListeners = new Set<() => void>();
  /** The replies to `sendCommands`, in order of resolution. */
  readonly replies: Reply[] = [];
  readonly connection: Connection;
  isPageHidden = false;
  fallbackScore: number;

  constructor({ fallbackScore = 0, seed = 1, onOpen }: DriverOptions = {}) {
    Math.random = createRng(seed);
    this.fallbackScore = fallbackScore;
    const createOpener = (name: TransportName): OpenTransport => (...parameters) => {
      const transport = new FakeTransport(name, this.clock.getMonotonicMs(), ...parameters);
      this.transports.push(transport);
      onOpen?.(transport);
      return transport;
    };
    this.connection = new Connection(CREDENTIALS, {
      clock: this.clock,
      transports: { websocket: createOpener("websocket"), polling: createOpener("polling") },
      isPageHidden: () => this.isPageHidden,
      subscribeToWake: (listener) => {
        this.wakeListeners.add(listener);
        return () => this.wakeListeners.delete(listener);
      },
      loadFallbackScore: () => this.fallbackScore,
      saveFallbackScore: (score) => this.fallbackScore = score,
    });
  }

  /** The transport that was opened last. */
  get transport(): FakeTransport {
    return this.transports[this.transports.length - 1];
  }

  /** Answer the hello with a reset, followed by `sections` in the same message. */
  acceptHello(...sections: ServerFrame[]): void {
    this.transport.deliverFrames({ type: "reset", clock: 0 }, ...sections);
  }

  /** Queue `commands` in one task, and wait for the microtask that sends them. */
  async sendCommands(...commands: Command[]): Promise<void> {
    for (const command of commands) {
      this.connection.sendCommand(command).then((reply) => this.replies.push(reply));
    }
    await Promise.resolve();
  }

  /** Deliver `frames`, and wait for the microtasks that record their replies. */
  async deliverReplies(...frames: Reply[]): Promise<void> {
    this.transport.deliverFrames(...frames);
    await Promise.resolve();
  }

  fireWakeEvent(): void {
    for (const listener of this.wakeListeners) listener();
  }

  /** Advance the clock until another transport opens, and return the milliseconds until it did. */
  advanceUntilOpen(): number {
    const startMs = this.clock.getMonotonicMs();
    const transportCount = this.transports.length;
    while (this.transports.length === transportCount) {
      if (this.clock.getMonotonicMs() - startMs > 60_000) throw new Error("no transport opened in 60000 ms");
      this.clock.advanceBy(1);
    }
    return this.transport.openedAtMs - startMs;
  }

  /** Drop the transport, and return the milliseconds until the next one opens, which is 0 for a fallback. */
  dropAndReopen(): number {
    const { transport } = this;
    transport.dropConnection();
    return this.transport === transport ? this.advanceUntilOpen() : 0;
  }
}

export function createConnectedDriver(...sections: ServerFrame[]): ConnectionDriver {
  const driver = new ConnectionDriver();
  driver.acceptHello(...sections);
  return driver;
}
