import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { resolve } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

const inRepository = (path: string) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
/** Holds bin/ and emulator/. */
export const BUILD = resolve(process.env.KERNELPAD_BUILD ?? inRepository("build"));

/** A `kernelpad-agent` on a free port, which serves the built page. */
export class AgentProcess {
  readonly url: string;
  readonly #process: ChildProcess;

  private constructor(process: ChildProcess, url: string) {
    this.#process = process;
    this.url = url;
  }

  static async start(
    origins: string[],
    driver = `${BUILD}/emulator/libcuda.so.1`,
    ...more: string[]
  ) {
    const allowed = origins.flatMap((url) => ["--allow-origin", new URL(url).origin]);
    const options = ["--port", "0", "--driver", driver, "--web", inRepository("build/web")];
    const child = spawn(`${BUILD}/bin/kernelpad-agent`, [...options, ...allowed, ...more], {
      env: { ...process.env, PYTHONPATH: inRepository("tests/agent/stand_in_triton") },
      stdio: ["ignore", "pipe", "ignore"],
    });
    await once(child, "spawn");
    for await (const line of createInterface(child.stdout)) return new AgentProcess(child, line);
    throw new Error("The agent ended without printing its URL");
  }

  /** With the tests' stand-in for Triton. */
  static withTriton(origins: string[] = []): Promise<AgentProcess> {
    return AgentProcess.start(origins, undefined, "--triton", "python3");
  }

  /** Of its process. */
  get id(): number {
    return this.#process.pid ?? Number.NaN;
  }

  get token(): string {
    return new URL(this.url).searchParams.get("token") ?? "";
  }

  async stop(): Promise<void> {
    if (this.#process.kill()) await once(this.#process, "exit");
  }
}

/** Forwards a port to the agent, as SSH does, so that a test can see and cut its sockets. */
export class Tunnel {
  /** The agent's URL at this end. */
  url = "";
  /** All that clients have sent. A WebSocket's frames are masked, but not its handshake. */
  sent = "";
  readonly #sockets = new Set<Socket>();
  readonly #server = createServer();

  static async open(agent: AgentProcess): Promise<Tunnel> {
    const tunnel = new Tunnel();
    const url = new URL(agent.url);
    const { hostname, port } = url;
    tunnel.#server.on("connection", (near) => tunnel.#join(near, connect(Number(port), hostname)));
    await once(tunnel.#server.listen(0, hostname), "listening");
    url.port = String((tunnel.#server.address() as AddressInfo).port);
    tunnel.url = url.href;
    return tunnel;
  }

  /** How many WebSockets have been asked for. */
  get socketCount(): number {
    return this.sent.split("GET /socket").length - 1;
  }

  cut(): void {
    for (const socket of this.#sockets) socket.destroy();
    this.#sockets.clear();
  }

  close(): void {
    this.#server.close();
    this.cut();
  }

  #join(near: Socket, far: Socket): void {
    near.on("data", (bytes) => {
      this.sent += bytes.toString("latin1");
    });
    for (const [from, to] of [
      [near, far],
      [far, near],
    ] as const) {
      this.#sockets.add(from);
      from.pipe(to);
      from.on("error", () => to.destroy());
    }
  }
}
