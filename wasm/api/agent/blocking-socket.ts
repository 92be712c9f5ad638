import type { AgentSocket } from "../../engine/engine.ts";
import { Mailbox, type SocketCall, type SocketEnd } from "./mailbox.ts";

/** How often a run that waits for the GPU looks whether it should stop. */
const POLL_MS = 20;

/** The run's side of the socket. */
export class BlockingSocket implements AgentSocket {
  readonly #port: MessagePort;
  readonly #mailbox: Mailbox;
  /** Whether a wish for a message is still unanswered. */
  #isReceiving = false;

  private constructor({ port, memory }: SocketEnd) {
    this.#port = port;
    this.#mailbox = new Mailbox(memory);
  }

  /** Waits until the socket has opened or failed. A port works only once its thread has yielded. */
  static async open(end: SocketEnd): Promise<BlockingSocket> {
    await new Promise((resolve) => {
      end.port.onmessage = resolve;
    });
    return new BlockingSocket(end);
  }

  send(bytes: Uint8Array<ArrayBuffer>): boolean {
    this.#port.postMessage(bytes satisfies SocketCall, [bytes.buffer]);
    return this.#mailbox.waitForConfirmation();
  }

  receive(): Uint8Array | "waiting" | "closed" {
    if (!this.#isReceiving) this.#port.postMessage("receive" satisfies SocketCall);
    const answer = this.#mailbox.waitForDelivery(POLL_MS);
    this.#isReceiving = answer === "waiting";
    return answer;
  }
}
