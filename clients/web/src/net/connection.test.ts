// Tests of the handshake, backoff, transport fallback, timeouts and wake events.
// Deadlines are checked every 250 ms, so a timeout fires at the first multiple of 250 after its deadline.

import assert from "node:assert/strict";
import {
  buildBlockingCommand,
  ConnectionDriver,
  createConnectedDriver,
  CREDENTIALS,
} from "./connection.fixture.ts";

const PING = { type: "ping" };

function listTransportNames(driver: ConnectionDriver) {
  return driver.transports.map(({ name }) => name);
}

function assertJittered(delayMs: number, maxDelayMs: number) {
  assert.ok(
    maxDelayMs / 2 <= delayMs && delayMs <= maxDelayMs,
    `${delayMs} ms is not 50-100% of ${maxDelayMs}`,
  );
}

Deno.test("hello carries the credentials and the version over a WebSocket", () => {
  const { transport } = new ConnectionDriver();
  assert.equal(transport.name, "websocket");
  assert.deepEqual({ ...transport.hello, sender: "" }, {
    type: "hello",
    version: 1,
    sender: "",
    ...CREDENTIALS,
  });
});

Deno.test("sender id survives a reconnection and differs between connections", () => {
  const driver = createConnectedDriver();
  driver.dropAndReopen();
  assert.deepEqual(driver.transport.hello, driver.transports[0].hello);
  assert.notDeepEqual(driver.transport.hello, new ConnectionDriver().transport.hello);
});

Deno.test("listener is notified of the reset and of a drop", () => {
  const driver = new ConnectionDriver();
  const states = [driver.connection.isConnected];
  driver.connection.onChange = () => states.push(driver.connection.isConnected);
  driver.acceptHello();
  driver.transport.dropConnection();
  assert.deepEqual(states, [false, true, false]);
});

Deno.test("view survives a drop and is replaced by the next reset", () => {
  const chat = { type: "chat" as const, messages: [] };
  const driver = createConnectedDriver(chat, {
    type: "page",
    index: 1,
    section: { type: "quiet", since: [[9, 9]] },
  });
  driver.dropAndReopen();
  assert.deepEqual(driver.connection.view.chat, chat);
  driver.acceptHello({ type: "quiet", since: [[1, 5]] });
  assert.equal(driver.connection.view.chat, undefined);
  assert.deepEqual(driver.connection.view.quiet?.since, [[1, 5]]);
});

Deno.test("workshop time follows the last clock value received", () => {
  const { clock, transport, connection } = new ConnectionDriver();
  clock.advanceBy(40);
  transport.deliverFrames({ type: "reset", clock: 9000 });
  clock.advanceBy(100);
  assert.equal(connection.getWorkshopTime(), 9100);
  transport.deliverFrames({ type: "pong", clock: 500 }, { type: "ping", clock: null });
  assert.equal(connection.getWorkshopTime(), 500);
});

Deno.test("backoff doubles up to one second and restarts after a handshake", () => {
  for (let seed = 0; seed < 20; seed++) {
    const driver = new ConnectionDriver({ seed });
    const delaysMs = Array.from({ length: 12 }, () => driver.dropAndReopen()).filter(Boolean);
    [100, 200, 400, 800, 1000, 1000].forEach((maxDelayMs, i) => assertJittered(delaysMs[i], maxDelayMs));
    driver.acceptHello();
    assertJittered(driver.dropAndReopen(), 100);
  }
});

Deno.test("backoff differs between clients", () => {
  const delaysMs = [1, 2, 3].map((seed) => new ConnectionDriver({ seed }).dropAndReopen());
  assert.equal(new Set(delaysMs).size, 3);
});

Deno.test("transports alternate from the third failed handshake", () => {
  const driver = new ConnectionDriver();
  for (let i = 0; i < 5; i++) driver.dropAndReopen();
  assert.equal(
    listTransportNames(driver).join(" "),
    "websocket websocket websocket polling websocket polling",
  );
});

Deno.test("drops after a handshake never cause a fallback", () => {
  const driver = new ConnectionDriver();
  for (let i = 0; i < 5; i++) {
    driver.acceptHello();
    driver.dropAndReopen();
    driver.dropAndReopen();
  }
  assert.ok(!listTransportNames(driver).includes("polling"));
});

Deno.test("polling is preferred after two fallbacks from a failed WebSocket", () => {
  const driver = new ConnectionDriver();
  for (const [expectedScore, expectedName] of [[1, "websocket"], [2, "polling"]]) {
    for (let i = 0; i < 3; i++) driver.dropAndReopen();
    driver.acceptHello();
    driver.dropAndReopen();
    assert.deepEqual([driver.fallbackScore, driver.transport.name], [expectedScore, expectedName]);
  }
});

Deno.test("polling is preferred after one fallback from a hung WebSocket", () => {
  const driver = new ConnectionDriver();
  assert.equal(driver.advanceUntilOpen(), 5250);
  assert.ok(driver.transports[0].isClosed);
  driver.acceptHello();
  driver.dropAndReopen();
  assert.deepEqual(listTransportNames(driver), ["websocket", "polling", "polling"]);
});

Deno.test("saved preference for polling is cleared when only a WebSocket works", () => {
  const driver = new ConnectionDriver({ fallbackScore: 2 });
  driver.advanceUntilOpen();
  driver.acceptHello();
  assert.deepEqual(listTransportNames(driver), ["polling", "websocket"]);
  assert.equal(driver.fallbackScore, 0);
});

Deno.test("handshake timeout doubles, up to 30 s, each time both transports time out", () => {
  const driver = new ConnectionDriver();
  for (const timeoutMs of [5000, 10_000, 20_000, 30_000, 30_000]) {
    const elapsedMs = driver.advanceUntilOpen();
    assert.ok(Math.abs(elapsedMs - timeoutMs - 125) <= 126, `${elapsedMs} ms for a timeout of ${timeoutMs}`);
    assert.equal(driver.transport.name, "polling");
    driver.advanceUntilOpen();
  }
});

Deno.test("successful handshake resets a timeout that has grown", async () => {
  const driver = new ConnectionDriver();
  for (let i = 0; i < 4; i++) driver.advanceUntilOpen();
  driver.acceptHello();
  await driver.sendCommands(buildBlockingCommand());
  assert.ok(driver.advanceUntilOpen() <= 5250);
});

Deno.test("unanswered request reopens the same transport after 5 s, despite later requests", async () => {
  const driver = createConnectedDriver();
  await driver.sendCommands(buildBlockingCommand());
  driver.clock.advanceBy(3000);
  await driver.sendCommands(buildBlockingCommand());
  assert.equal(driver.advanceUntilOpen(), 2250);
  assert.deepEqual(listTransportNames(driver), ["websocket", "websocket"]);
});

Deno.test("section restarts the response timeout of a pending request", async () => {
  const driver = createConnectedDriver();
  await driver.sendCommands(buildBlockingCommand());
  driver.clock.advanceBy(3000);
  driver.transport.deliverFrames({ type: "chat", messages: [] });
  assert.equal(driver.advanceUntilOpen(), 5250);
});

Deno.test("response timeout is three round trips on a slow network", async () => {
  const driver = new ConnectionDriver();
  driver.clock.advanceBy(4000);
  driver.acceptHello();
  await driver.sendCommands(buildBlockingCommand());
  assert.equal(driver.advanceUntilOpen(), 12_250);
});

Deno.test("idle connection is pinged once after 20 s and reopened 5 s later", () => {
  const driver = createConnectedDriver();
  const { clock, transport } = driver;
  clock.advanceBy(20_000);
  assert.equal(transport.messages.length, 0);
  assert.equal(driver.advanceUntilOpen(), 250 + 5250);
  assert.deepEqual(transport.messages, [[PING]]);
});

Deno.test("server pings are answered and keep the connection open", () => {
  const { clock, transport } = createConnectedDriver();
  for (let i = 0; i < 4; i++) {
    clock.advanceBy(15_000);
    transport.deliverFrames({ type: "ping" });
  }
  assert.deepEqual(transport.messages, Array(4).fill([{ type: "pong" }]));
  assert.ok(!transport.isClosed);
});

Deno.test("wake event pings, and reconnects after 1 s without a pong", () => {
  const driver = createConnectedDriver();
  driver.fireWakeEvent();
  assert.deepEqual(driver.transport.messages, [[PING]]);
  assert.equal(driver.advanceUntilOpen(), 1250);
});

Deno.test("wake event keeps a transport that answers", () => {
  const driver = createConnectedDriver();
  driver.fireWakeEvent();
  driver.transport.deliverFrames({ type: "pong" });
  driver.clock.advanceBy(15_000);
  assert.equal(driver.transports.length, 1);
});

Deno.test("wake event is ignored on a hidden page", () => {
  const driver = createConnectedDriver();
  driver.isPageHidden = true;
  driver.fireWakeEvent();
  assert.deepEqual(driver.transport.messages, []);
});

Deno.test("wake event replaces a scheduled reconnection", () => {
  const driver = createConnectedDriver();
  driver.transport.dropConnection();
  driver.fireWakeEvent();
  driver.clock.advanceBy(2000);
  assert.deepEqual(driver.transports.map(({ openedAtMs }) => openedAtMs), [0, 0]);
});

Deno.test("wake event shortens a handshake without counting it as hung", () => {
  const driver = new ConnectionDriver();
  driver.fireWakeEvent();
  assert.equal(driver.advanceUntilOpen(), 1250);
  driver.acceptHello();
  assert.equal(driver.fallbackScore, 1);
});

Deno.test("wake event resets a timeout that has grown", () => {
  const driver = new ConnectionDriver();
  for (let i = 0; i < 4; i++) driver.advanceUntilOpen();
  driver.fireWakeEvent();
  assert.ok(driver.advanceUntilOpen() <= 1250);
});

Deno.test("gap of more than 2 s between ticks counts as a wake event", () => {
  const { clock, transport } = createConnectedDriver();
  clock.suspendFor(1750);
  clock.advanceBy(250);
  assert.equal(transport.messages.length, 0);
  clock.suspendFor(1751);
  clock.advanceBy(750);
  assert.deepEqual(transport.messages, [[PING]]);
});

for (const code of ["too-many-guesses", "too-many-onlookers", "server-full", "damaged-workshop"] as const) {
  Deno.test(`bye with ${code} is retried slowly on the same transport`, () => {
    const driver = new ConnectionDriver();
    for (let i = 0; i < 4; i++) {
      driver.transport.deliverFrames({ type: "bye", refusal: { code } });
      assertJittered(driver.advanceUntilOpen(), 3000);
      assert.deepEqual([driver.connection.retryableRefusal, driver.transport.name], [{ code }, "websocket"]);
    }
    driver.acceptHello();
    assert.equal(driver.connection.retryableRefusal, undefined);
    assert.equal(driver.connection.fatalRefusal, undefined);
  });
}

Deno.test("retryable refusal is cleared when the next handshake gets no response", () => {
  const driver = new ConnectionDriver();
  driver.transport.deliverFrames({ type: "bye", refusal: { code: "server-full" } });
  driver.advanceUntilOpen();
  assertJittered(driver.dropAndReopen(), 100);
  assert.equal(driver.connection.retryableRefusal, undefined);
});

Deno.test("fatal bye closes the connection permanently", async () => {
  const driver = createConnectedDriver();
  driver.transport.deliverFrames({ type: "bye", refusal: { code: "gone" } });
  await driver.sendCommands(buildBlockingCommand());
  driver.fireWakeEvent();
  driver.clock.advanceBy(60_000);
  assert.deepEqual(driver.connection.fatalRefusal, { code: "gone" });
  assert.equal(driver.connection.isConnected, false);
  assert.deepEqual(driver.transports.map(({ isClosed, messages }) => [isClosed, messages]), [[true, []]]);
});

Deno.test("close releases every timer and listener during a backoff", () => {
  const { clock, transport, connection, wakeListeners } = createConnectedDriver();
  transport.dropConnection();
  connection.close();
  assert.deepEqual([clock.timerCount, wakeListeners.size], [0, 0]);
});
