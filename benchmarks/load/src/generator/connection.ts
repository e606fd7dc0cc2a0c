/**
 * One HTTP/1.1 connection that carries gRPC-Web calls, one after another. Node's own client costs
 * as much for a call as the server does, and so could not overload it from one core.
 */

import { connect, type Socket } from "node:net";

export class Refused extends Error {
  constructor(
    readonly code: number,
    message: string,
  ) {
    super(message);
  }
}

interface Exchange {
  request: Buffer;
  onMessage: (message: Buffer) => void;
  resolve: () => void;
  reject: (error: Error) => void;
}

const EMPTY: Buffer = Buffer.alloc(0);

export const affinityOf = (token: string): string => `${token.slice(0, 8)}-0`;

export class Connection {
  readonly #site: URL;
  readonly #headers: string;
  readonly #queue: Exchange[] = [];
  #socket?: Socket;
  #unread = EMPTY;
  #body = EMPTY;
  /** The current response's head, and then its trailers too. */
  #head?: string;
  /** Its Content-Length, or -1 if it is chunked. */
  #length = -1;
  /** Whether the socket has carried a call, and heard nothing since. */
  #wasIdle = false;

  constructor(url: string, token: string) {
    this.#site = new URL(url);
    // All that Chromium sends, since the server has to read it.
    this.#headers = [
      `Host: ${this.#site.host}`,
      "Connection: keep-alive",
      'sec-ch-ua-platform: "Android"',
      `spoons-affinity: ${affinityOf(token)}`,
      "spoons-token-cookie: spoons-0123456789abcdefghjkmnpqrs",
      "User-Agent: Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/156.0.0.0 Mobile Safari/537.36",
      'sec-ch-ua: "Chromium";v="156", "Not_A Brand";v="24"',
      "content-type: application/grpc-web+proto",
      "x-grpc-web: 1",
      "sec-ch-ua-mobile: ?1",
      "x-user-agent: connect-es/2.3.2",
      "Accept: */*",
      `Origin: ${url}`,
      "Sec-Fetch-Site: same-origin",
      "Sec-Fetch-Mode: cors",
      "Sec-Fetch-Dest: empty",
      `Referer: ${url}/`,
      "Accept-Encoding: gzip, deflate, br, zstd",
      "Accept-Language: en-GB,en;q=0.9",
      `Cookie: spoons-0123456789abcdefghjkmnpqrs=${token}`,
    ].join("\r\n");
  }

  call(method: string, message: Uint8Array, onMessage: Exchange["onMessage"]): Promise<void> {
    const head = `POST /spoons.game.v1.GameService/${method} HTTP/1.1\r\n${this.#headers}\r\nContent-Length: ${5 + message.length}\r\n\r\n`;
    const request = Buffer.allocUnsafe(head.length + 5 + message.length);
    request.write(`${head}\0`, "latin1");
    request.writeUInt32BE(message.length, head.length + 1);
    request.set(message, head.length + 5);
    return new Promise((resolve, reject) => {
      if (this.#queue.push({ request, onMessage, resolve, reject }) === 1) this.#sendNext();
    });
  }

  close(): void {
    this.#socket?.destroy();
    this.#socket = undefined;
  }

  #sendNext(): void {
    if (!this.#queue[0]) return;
    this.#socket ??= this.#open();
    this.#socket.write(this.#queue[0].request);
  }

  #open(): Socket {
    const { hostname: host, port } = this.#site;
    const socket = connect({ host, port: Number(port), noDelay: true });
    this.#wasIdle = false;
    socket.on("data", (data: Buffer) => {
      this.#wasIdle = false;
      this.#unread = joined(this.#unread, data);
      while (this.#step());
    });
    socket.on("error", () => undefined); // A close follows.
    socket.on("close", () => {
      if (this.#socket !== socket) return;
      this.#socket = undefined;
      // As a browser does when a server closes an idle connection just as it is used again.
      if (this.#wasIdle) return this.#sendNext();
      for (const { reject } of this.#queue.splice(0)) reject(new Error("the connection closed"));
    });
    return socket;
  }

  /** Reads the head, the body or one chunk of it. Says whether all of that had arrived. */
  #step(): boolean {
    const unread = this.#unread;
    if (this.#head === undefined) {
      const end = unread.indexOf("\r\n\r\n");
      if (end < 0) return false;
      this.#head = unread.toString("latin1", 0, end + 2);
      this.#length = Number(/content-length: (\d+)/i.exec(this.#head)?.[1] ?? -1);
      this.#unread = unread.subarray(end + 4);
      return true;
    }
    const chunked = this.#length < 0;
    const start = chunked ? unread.indexOf(10) + 1 : 0;
    if (chunked && !start) return false;
    const size = chunked ? Number.parseInt(unread.toString("latin1", 0, start), 16) : this.#length;
    const end = start + size + (chunked ? 2 : 0);
    if (unread.length < end) return false;
    this.#unread = unread.subarray(end);
    this.#readFrames(unread.subarray(start, start + size));
    if (!chunked || !size) this.#finish(this.#head);
    return true;
  }

  #readFrames(data: Buffer): void {
    let body = joined(this.#body, data);
    while (body.length >= 5 && body.length >= 5 + body.readUInt32BE(1)) {
      const frame = body.subarray(5, 5 + body.readUInt32BE(1));
      if (body[0]) this.#head += frame.toString("latin1");
      else this.#queue[0]?.onMessage(frame);
      body = body.subarray(5 + frame.length);
    }
    this.#body = body;
  }

  #finish(head: string): void {
    this.#head = undefined;
    this.#body = EMPTY;
    this.#wasIdle = true;
    if (/connection: close/i.test(head)) this.close();
    const code = Number(/grpc-status: (\d+)/.exec(head)?.[1] ?? 2);
    const exchange = this.#queue.shift();
    if (code) exchange?.reject(new Refused(code, /grpc-message: (.*)/.exec(head)?.[1] ?? head));
    else exchange?.resolve();
    this.#sendNext();
  }
}

const joined = (first: Buffer, second: Buffer): Buffer =>
  first.length ? Buffer.concat([first, second]) : second;
