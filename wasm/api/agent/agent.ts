import type { Listing } from "../report-types.ts";
import { decode, encode, type Message } from "./codec.ts";
import { linkToSource } from "./ptx-lines.ts";
import type { GpuInfo, TritonInfo } from "./types.ts";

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
      " and that the token is the one from its latest start. Its terminal shows why it refuses one.",
  );
}

/** For requests that need no run, one at a time. */
class Conversation {
  readonly #socket: WebSocket;
  readonly #opened: Promise<unknown>;
  /** It only ever rejects. */
  readonly #closed: Promise<never>;

  constructor(url: URL) {
    const socket = new WebSocket(url);
    socket.binaryType = "arraybuffer";
    this.#socket = socket;
    this.#opened = new Promise((resolve) => socket.addEventListener("open", resolve));
    this.#closed = new Promise((_, reject) => {
      socket.onclose = () => reject(unreachable(url));
    });
  }

  async ask(request: Message, replyType: string, signal?: AbortSignal): Promise<Message> {
    const reply = new Promise<ArrayBuffer>((resolve, reject) => {
      void this.#opened.then(() => this.#socket.send(encode(request)));
      this.#socket.onmessage = ({ data }) => resolve(data);
      signal?.addEventListener("abort", () => reject(signal.reason));
    });
    return decode(await Promise.race([reply, this.#closed]), replyType);
  }

  close(): void {
    this.#socket.close();
  }
}

async function findTriton(conversation: Conversation): Promise<TritonInfo> {
  const request = { header: { type: "find_triton" }, payload: "" };
  const reply = await conversation.ask(request, "triton_found").catch(() => undefined);
  conversation.close();
  const text = (field: string) => String(reply?.header[field] ?? "") || undefined;
  return { release: text("release"), warning: text("warning") };
}

/** Each holds a token, and is no part of the public API. */
const socketUrls = new WeakMap<Agent, string>();

export function socketUrlOf(agent: Agent): string | undefined {
  return socketUrls.get(agent);
}

/** A running `kernelpad-agent`. No socket is held between uses, so there is nothing to close. */
export class Agent {
  /** Undefined if the agent can only compile. */
  readonly gpu: GpuInfo | undefined;
  /** Why there is no `gpu`. */
  readonly missing: string;
  /** It resolves once the agent's Triton has started or failed to, and never rejects. */
  readonly triton: Promise<TritonInfo>;
  readonly #socketUrl: URL;

  private constructor(
    socketUrl: URL,
    { device, emulated, missing }: Welcome,
    triton: Promise<TritonInfo>,
  ) {
    this.triton = triton;
    this.#socketUrl = socketUrl;
    socketUrls.set(this, socketUrl.href);
    this.missing = missing;
    this.gpu = device
      ? { name: device.name, architecture: device.major * 10 + device.minor, isEmulated: emulated }
      : undefined;
  }

  /** Takes the URL that the agent printed. Rejects with an error that says what to check. */
  static async connect(url: string): Promise<Agent> {
    const socketUrl = toSocketUrl(url);
    const hello = { header: { type: "hello" }, payload: "" };
    const conversation = new Conversation(socketUrl);
    try {
      const { header } = await conversation.ask(hello, "welcome", AbortSignal.timeout(GREETING_MS));
      return new Agent(socketUrl, header as unknown as Welcome, findTriton(conversation));
    } catch (error) {
      conversation.close();
      throw error;
    }
  }

  /** Such as "127.0.0.1:7420". */
  get host(): string {
    return this.#socketUrl.host;
  }

  /** TTIR to PTX, with its lines linked to those of `fileName`. Needs no GPU and no isolation. */
  compile(ttir: string, architecture: number, fileName = "script.py"): Promise<Listing> {
    return this.#compile({ architecture }, ttir, fileName);
  }

  /** As `compile`, by the agent's Triton. */
  compileWithTriton(ttir: string, architecture: number, fileName = "script.py"): Promise<Listing> {
    return this.#compile({ architecture, by_triton: true }, ttir, fileName);
  }

  async #compile(fields: object, ttir: string, fileName: string): Promise<Listing> {
    const request = { header: { type: "compile", ...fields }, payload: ttir };
    const conversation = new Conversation(this.#socketUrl);
    const reply = await conversation.ask(request, "compiled").finally(() => conversation.close());
    return linkToSource(reply.payload, fileName);
  }
}
