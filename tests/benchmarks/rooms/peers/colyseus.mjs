// A trivial room on Colyseus: with state sync at its default 20 patches a second, or with plain messages.
import { Room, Server } from "@colyseus/core";
import { schema, StateView, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";

const Sheet = schema({ text: t.string() }, "Sheet");
const State = schema({ progress: t.string(), sheets: t.array(Sheet).view() }, "State");

class StateSyncRoom extends Room {
  state = new State();
  messages = {
    write: (client, text) => (client.userData.text = text),
    seal: (_, text) => (this.state.progress = text),
  };

  onJoin(client, { team }) {
    while (this.state.sheets.length <= team) this.state.sheets.push(new Sheet());
    client.userData = this.state.sheets[team];
    client.view = new StateView();
    client.view.add(client.userData);
  }
}

class MessageRoom extends Room {
  teams = [];
  patchRate = null;
  messages = {
    write: (client, text) => client.userData.forEach((teammate) => teammate.send("written", text)),
    seal: (_, text) => this.broadcast("progress", text),
  };

  onJoin(client, { team }) {
    client.userData = this.teams[team] ??= [];
    client.userData.push(client);
  }
}

const transport = new WebSocketTransport();
const server = new Server({ transport, greet: false });
server.define("workshop", process.argv[2] === "state" ? StateSyncRoom : MessageRoom);
await server.listen(0, "127.0.0.1", 4096);
console.log(`port ${transport.server.address().port}`);
