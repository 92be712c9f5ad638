import type { Listing } from "../report-types.ts";
import { decode, encode, type Message } from "./codec.ts";
import { linkToSource } from "./ptx-lines.ts";
import type { GpuInfo } from "./types.ts";

/** It covers a driver's start, or a browser's question about the local network. */
const GREETING_MS = 60_000;

interface Welcome {
  device: { name: string; major: number; minor: number } | null;
  emulated: boolean;
  missing: string;
}

function toSocketUrl(url: string): URL {
  const given = URL.canParse(url) ? new URL(url) : undefined;
  const token = given?.searchParams.get("token");
  if (!given || !token || !["http:", "ws:"].includes(given.protocol)) {
    throw new TypeError(
      "Give all of the URL that kernelpad-agent printed: http://127.0.0.1:PORT/?token=…",
    );
  }
  return new URL(`ws://${given.host}/socket?${new URLSearchParams({ token })}`);
}

/** A browser does not tell a page why a socket was refused. */
function unreachable(url: URL): Error {
  const isHosted = url.host !== location.host;
  return new Error(
    `No agent at ${url.host} took the connection. Check that it is running` +
      (isHosted ? ` with --allow-origin ${location.origin},` : "") +
      " and that the token is the one from its latest start.",
  );
}

/** One request, on a socket of its own. */
async function ask(url: URL, request: Message, replyType: string, signal?: AbortSignal) {
  signal?.throwIfAborted();
  const socket = new WebSocket(url);
  socket.binaryType = "arraybuffer";
  const reply = new Promise<ArrayBuffer>((resolve, reject) => {
    socket.onopen = () => socket.send(encode(request));
    socket.onmessage = ({ data }) => resolve(data);
    socket.onclose = () => reject(unreachable(url));
    signal?.addEventListener("abort", () => reject(signal.reason));
  });
  return decode(await reply.finally(() => socket.close()), replyType);
}

/** A running `kernelpad-agent`. No socket is held between uses, so there is nothing to close. */
export class Agent {
  /** Undefined if the agent can only compile. */
  readonly gpu: GpuInfo | undefined;
  /** Why there is no `gpu`. */
  readonly missing: string;
  readonly #socketUrl: URL;

  private constructor(socketUrl: URL, { device, emulated, missing }: Welcome) {
    this.#socketUrl = socketUrl;
    this.missing = missing;
    this.gpu = device
      ? { name: device.name, architecture: device.major * 10 + device.minor, isEmulated: emulated }
      : undefined;
  }

  /** Takes the URL that the agent printed. Rejects with an error that says what to check. */
  static async connect(url: string): Promise<Agent> {
    const socketUrl = toSocketUrl(url);
    const hello = { header: { type: "hello" }, payload: "" };
    const { header } = await ask(socketUrl, hello, "welcome", AbortSignal.timeout(GREETING_MS));
    return new Agent(socketUrl, header as unknown as Welcome);
  }

  /** Such as "127.0.0.1:8000". */
  get host(): string {
    return this.#socketUrl.host;
  }

  /** It holds the token. */
  get socketUrl(): string {
    return this.#socketUrl.href;
  }

  /** TTIR to PTX, with its lines linked to those of `fileName`. Needs no GPU and no isolation. */
  async compile(ttir: string, architecture: number, fileName = "script.py"): Promise<Listing> {
    const request = { header: { type: "compile", architecture }, payload: ttir };
    return linkToSource((await ask(this.#socketUrl, request, "compiled")).payload, fileName);
  }
}
