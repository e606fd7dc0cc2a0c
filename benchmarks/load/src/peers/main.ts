/** Serves both rooms on a free port, and prints its address. */

import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { defineRoom, defineServer } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { MessageRoom } from "./message-room";
import { StateRoom } from "./state-room";

const server = createServer();
await defineServer({
  greet: false,
  transport: new WebSocketTransport({ server }),
  rooms: { colyseus: defineRoom(StateRoom), "colyseus-messages": defineRoom(MessageRoom) },
}).listen(0, "127.0.0.1");
console.log(`http://127.0.0.1:${(server.address() as AddressInfo).port}`);
