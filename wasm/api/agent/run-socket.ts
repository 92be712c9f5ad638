import { type Agent, socketUrlOf } from "./agent.ts";
import { Mailbox, type SocketEnd } from "./mailbox.ts";

/** The socket of one run. Ending it makes the agent stop the kernel and free the buffers. */
export class RunSocket {
  /** For the run's worker. */
  readonly end: SocketEnd;
  readonly #worker = new Worker(new URL("./socket-worker.js", import.meta.url), { type: "module" });

  constructor(agent: Agent, onError: (reason: string) => void) {
    const { port1, port2 } = new MessageChannel();
    const memory = Mailbox.createMemory();
    this.end = { port: port1, memory };
    this.#worker.onerror = (event) => onError(event.message || "its socket could not be started");
    this.#worker.postMessage({ url: socketUrlOf(agent), end: { port: port2, memory } }, [port2]);
  }

  close(): void {
    this.#worker.terminate();
  }
}
