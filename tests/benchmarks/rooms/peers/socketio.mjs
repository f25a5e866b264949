// A trivial room on Socket.IO, tuned as its pages on performance and memory advise.
import { createServer } from "node:http";
import { Server } from "socket.io";

const http = createServer();
const io = new Server(http, { transports: ["websocket"], serveClient: false });
io.engine.on("connection", (raw) => (raw.request = null));
io.on("connection", (socket) => {
  const { room, team } = socket.handshake.auth;
  const ownTeam = `${room}/${team}`;
  socket.join([room, ownTeam]);
  socket.on("write", (text) => io.to(ownTeam).emit("written", text));
  socket.on("seal", (text) => io.to(room).emit("progress", text));
});
http.listen(0, "127.0.0.1", 4096, () => console.log(`port ${http.address().port}`));
