// Tests of the ordering and resending of requests, through a `Connection`.

import assert from "node:assert/strict";
import type { ClientFrame, Command, ServerFrame } from "../protocol.gen.ts";
import { createRng, drawInteger } from "../test-support/random.ts";
import {
  buildBlockingCommand,
  buildPipelinedCommand,
  ConnectionDriver,
  createConnectedDriver,
  type FakeTransport,
} from "./connection.fixture.ts";
import type { Reply } from "./request-queue.ts";

const BLOCKING = buildBlockingCommand();
const PIPELINED = buildPipelinedCommand();

function buildSeatSection(seat: number, team: number): ServerFrame {
  return { type: "seat", seat, team, name: "Ada", waiting: false };
}

function buildDealSection(half: "a" | "b"): ServerFrame {
  return { type: "deal", seats: [], parts: {}, half };
}

Deno.test("request waits for the handshake", async () => {
  const driver = new ConnectionDriver();
  await driver.sendCommands(BLOCKING);
  assert.equal(driver.transport.messages.length, 0);
  driver.acceptHello();
  assert.deepEqual(driver.transport.messages, [[{ type: "request", id: 1, command: BLOCKING }]]);
});

Deno.test("listener is notified once when requests become pending", async () => {
  const driver = createConnectedDriver();
  const states: boolean[] = [];
  driver.connection.onChange = () => states.push(driver.connection.hasPendingRequests);
  await driver.sendCommands(PIPELINED, PIPELINED);
  assert.deepEqual(states, [true]);
});

Deno.test("blocking request delays later requests until its reply", async () => {
  const driver = createConnectedDriver();
  await driver.sendCommands(PIPELINED, BLOCKING, PIPELINED);
  await driver.deliverReplies({ type: "done", id: 1 });
  assert.deepEqual(driver.transport.requestIds, [1, 2]);
  await driver.deliverReplies({ type: "done", id: 2 });
  assert.deepEqual(driver.transport.requestIds, [1, 2, 3]);
  assert.equal(driver.connection.hasPendingRequests, true);
  await driver.deliverReplies({ type: "done", id: 3 });
  assert.equal(driver.connection.hasPendingRequests, false);
});

Deno.test("pipelined requests of one task share a message", async () => {
  const driver = createConnectedDriver();
  await driver.sendCommands(PIPELINED, { type: "point", run: 1, round: 1, cell: "b" }, PIPELINED);
  assert.deepEqual(driver.transport.messages.map((frames) => frames.length), [3]);
});

Deno.test("at most 16 requests are in flight", async () => {
  const driver = createConnectedDriver();
  await driver.sendCommands(...Array(20).fill(PIPELINED));
  assert.equal(driver.transport.requestIds.length, 16);
  await driver.deliverReplies({ type: "done", id: 1 });
  assert.deepEqual(driver.transport.requestIds.slice(15), [16, 17]);
});

Deno.test("unanswered requests are resent in order with the same ids", async () => {
  const driver = createConnectedDriver();
  await driver.sendCommands(buildPipelinedCommand("1"), buildPipelinedCommand("2"), BLOCKING, PIPELINED);
  await driver.deliverReplies({ type: "done", id: 1 });
  driver.dropAndReopen();
  driver.acceptHello();
  assert.deepEqual(driver.transport.messages, [[
    { type: "request", id: 2, command: buildPipelinedCommand("2") },
    { type: "request", id: 3, command: BLOCKING },
  ]]);
});

Deno.test("refusal resolves its request and keeps the connection", async () => {
  const driver = createConnectedDriver();
  const reply: Reply = { type: "refused", id: 1, refusal: { code: "chat-off" } };
  await driver.sendCommands(BLOCKING, BLOCKING);
  await driver.deliverReplies(reply);
  assert.deepEqual(driver.replies, [reply]);
  assert.deepEqual(driver.transport.requestIds, [1, 2]);
});

Deno.test("too-fast refusal resends only its request, after 250 ms", async () => {
  const driver = createConnectedDriver();
  await driver.sendCommands(PIPELINED, BLOCKING);
  await driver.deliverReplies({ type: "refused", id: 2, refusal: { code: "too-fast" } });
  driver.clock.advanceBy(249);
  assert.deepEqual(driver.transport.requestIds, [1, 2]);
  driver.clock.advanceBy(1);
  assert.deepEqual(driver.transport.requestIds, [1, 2, 2]);
  assert.deepEqual(driver.replies, []);
});

Deno.test("refusal without an id resolves the last request in flight", async () => {
  const driver = createConnectedDriver();
  await driver.sendCommands(PIPELINED, BLOCKING, BLOCKING);
  await driver.deliverReplies({ type: "refused", id: null, refusal: { code: "out-of-turn" } });
  driver.dropAndReopen();
  driver.acceptHello();
  assert.deepEqual(driver.transport.requestIds, [1, 3]);
});

Deno.test("duplicate and unknown replies are ignored", async () => {
  const driver = createConnectedDriver();
  await driver.sendCommands(BLOCKING, BLOCKING);
  await driver.deliverReplies({ type: "done", id: 1 });
  await driver.deliverReplies({ type: "done", id: 1 }, { type: "done", id: 99 });
  assert.deepEqual(driver.replies, [{ type: "done", id: 1 }]);
});

Deno.test("command replaces an unsent command with its topic, and both get the reply", async () => {
  const driver = new ConnectionDriver();
  const replies = ["old", "new"].map((text) =>
    driver.connection.sendCommand(buildPipelinedCommand(text), "a")
  );
  driver.connection.sendCommand(PIPELINED, "b");
  driver.acceptHello();
  assert.deepEqual(driver.transport.messages.flat(), [
    { type: "request", id: 1, command: buildPipelinedCommand("new") },
    { type: "request", id: 2, command: PIPELINED },
  ]);
  await driver.deliverReplies({ type: "done", id: 1 });
  assert.deepEqual(await Promise.all(replies), Array(2).fill({ type: "done", id: 1 }));
});

Deno.test("command does not replace one that was sent on an earlier transport", () => {
  const driver = new ConnectionDriver();
  driver.connection.sendCommand(PIPELINED, "a");
  driver.acceptHello();
  driver.dropAndReopen();
  driver.connection.sendCommand(PIPELINED, "a");
  driver.acceptHello();
  assert.deepEqual(driver.transport.requestIds, [1, 2]);
});

const SEAT_CASES: [string, ServerFrame[], number[]][] = [
  ["the same seat", [buildSeatSection(1, 1), buildDealSection("a")], [1, 2]],
  ["no seat section", [], [1, 2]],
  ["another seat", [buildSeatSection(2, 1), buildDealSection("a")], []],
  ["another team", [buildSeatSection(1, 2), buildDealSection("a")], []],
  ["another worksheet", [buildSeatSection(1, 1), buildDealSection("b")], [2]],
];
for (const [description, sections, expectedIds] of SEAT_CASES) {
  Deno.test(`reconnection with ${description} resends [${expectedIds}] and refuses the others`, async () => {
    const driver = createConnectedDriver(buildSeatSection(1, 1), buildDealSection("a"));
    await driver.sendCommands(PIPELINED, BLOCKING);
    driver.dropAndReopen();
    driver.acceptHello(...sections);
    await Promise.resolve();
    assert.deepEqual(driver.transport.requestIds, expectedIds);
    assert.deepEqual(
      driver.replies,
      [1, 2].filter((id) => !expectedIds.includes(id))
        .map((id) => ({ type: "refused", id, refusal: { code: "out-of-turn" } })),
    );
  });
}

/** Deduplicates requests as the real server does: it stores only the last applied id of each sender. */
class ReferenceServer {
  appliedCommands: Command[] = [];
  duplicateCount = 0;
  private lastIdBySender = new Map<string, number>();

  handleFrame(sender: string, frame: ClientFrame): ServerFrame[] {
    if (frame.type === "hello") return [{ type: "reset", clock: 0 }];
    if (frame.type === "ping") return [{ type: "pong" }];
    if (frame.type !== "request") return [];
    const { id, command } = frame;
    const lastId = this.lastIdBySender.get(sender) ?? -1;
    if (id > lastId) {
      this.lastIdBySender.set(sender, id);
      this.appliedCommands.push(command);
    } else this.duplicateCount++;
    return [id < lastId ? { type: "refused", id, refusal: { code: "old-request" } } : { type: "done", id }];
  }
}

/**
 * One direction of a transport. As in TCP, messages arrive in order, and none arrives after a lost one.
 * Half of the losses are silent, so that only a timeout can detect them.
 */
class LossyChannel {
  private deliveries: (() => void)[] = [];
  private isBroken = false;

  constructor(private transport: FakeTransport, private rng: () => number) {}

  enqueueDelivery(deliver: () => void): void {
    this.deliveries.push(deliver);
  }

  processNextMessage(lossRate: number): void {
    if (this.isBroken || !this.deliveries.length || this.rng() < 0.4) return;
    this.isBroken = this.rng() < lossRate;
    if (!this.isBroken) this.deliveries.shift()!();
    else if (this.rng() < 0.5) this.transport.dropConnection();
  }
}

/** Send `commands` at random times, with random faults, until all are answered. */
async function simulateLossyNetwork(seed: number, commands: Command[]) {
  const rng = createRng(seed);
  const server = new ReferenceServer();
  // The channels of closed transports stay, so that a stale request can arrive after its resent copy.
  const channels: LossyChannel[] = [];
  function connectToServer(transport: FakeTransport) {
    const [uplink, downlink] = [new LossyChannel(transport, rng), new LossyChannel(transport, rng)];
    const { hello } = transport;
    assert.ok(hello.type === "hello");
    channels.push(uplink, downlink);
    transport.onSend = (frames) => {
      for (const frame of frames) {
        uplink.enqueueDelivery(() => {
          const replies = server.handleFrame(hello.sender, frame);
          downlink.enqueueDelivery(() => transport.deliverFrames(...replies));
        });
      }
    };
    transport.send(hello);
  }
  const driver = new ConnectionDriver({ seed, onOpen: connectToServer });
  const unsentCommands = [...commands];
  for (let stepCount = 0; driver.replies.length < commands.length; stepCount++) {
    assert.ok(
      stepCount < 20_000,
      `seed ${seed}: only ${driver.replies.length} replies in ${stepCount} steps`,
    );
    await driver.sendCommands(...unsentCommands.splice(0, rng() < 0.1 ? drawInteger(rng, 1, 8) : 0));
    if (rng() < 0.02) driver.fireWakeEvent();
    if (rng() < 0.01) driver.clock.suspendFor(60_000);
    for (const channel of channels) channel.processNextMessage(0.06);
    driver.clock.advanceBy(drawInteger(rng, 0, 300));
  }
  return { server, driver };
}

Deno.test("every command is applied exactly once and in order over a lossy network", async () => {
  let duplicateCount = 0;
  let pollingCount = 0;
  for (let seed = 0; seed < 200; seed++) {
    const rng = createRng(~seed);
    const blockingRate = seed % 5 / 4;
    const commands = Array.from(
      { length: 40 },
      (_, i) => (rng() < blockingRate ? buildBlockingCommand : buildPipelinedCommand)(`${i}`),
    );
    const { server, driver } = await simulateLossyNetwork(seed, commands);
    assert.deepEqual(server.appliedCommands, commands, `seed ${seed}`);
    driver.replies.forEach((reply, i) => {
      assert.equal(reply.id, i + 1, `seed ${seed}`);
      // Only a pipelined request may be refused as "old-request".
      assert.ok(
        reply.type === "done" || commands[i].type === "write",
        `seed ${seed}: id ${reply.id} refused`,
      );
    });
    duplicateCount += server.duplicateCount;
    pollingCount += driver.transports.filter(({ name }) => name === "polling").length;
  }
  // Without resends and fallbacks, the property would hold trivially.
  assert.ok(
    duplicateCount > 200 && pollingCount > 20,
    `${duplicateCount} resends, ${pollingCount} fallbacks`,
  );
});
