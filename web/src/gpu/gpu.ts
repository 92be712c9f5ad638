import { computed, type Signal, signal } from "@preact/signals";
import { Agent, type TritonInfo } from "kernelpad";
import { preference } from "../state/preference.ts";
import type { Target } from "../state/run.ts";
import { messageOf } from "../ui/message-of.ts";
import { rememberAgentUrl } from "./agent-address.ts";
import { TimingHistory } from "./timing-history.ts";

export type Connection =
  | { readonly status: "none" | "connecting" }
  | { readonly status: "failed"; readonly reason: string }
  | { readonly status: "connected"; readonly agent: Agent };

/** The page's agent. Connecting never makes its GPU the target: only the user does that. */
export class Gpu {
  readonly connection = signal<Connection>({ status: "none" });
  readonly agent = computed(() => {
    const connection = this.connection.value;
    return connection.status === "connected" ? connection.agent : undefined;
  });
  /** Undefined until the agent has said. */
  readonly triton = signal<TritonInfo | undefined>(undefined);
  readonly timesTriton = preference("time-with-triton", true);
  /** The agent's GPU, if runs can go there. */
  readonly target = computed((): Target | undefined => {
    const agent = this.agent.value;
    if (!agent?.gpu || !crossOriginIsolated) return undefined;
    // A run waits for a Triton that is still starting.
    const triton = this.triton.value;
    const withTriton = this.timesTriton.value && (!triton || triton.release !== undefined);
    return { name: agent.gpu.name, options: { agent, withTriton } };
  });
  /** For the PTX view; undefined until the user picks one. */
  readonly architecture = signal<number | undefined>(undefined);
  readonly showsTritonsPtx = signal(false);
  readonly history = new TimingHistory();
  readonly #chosenTarget: Signal<Target | undefined>;

  constructor(chosenTarget: Signal<Target | undefined>) {
    this.#chosenTarget = chosenTarget;
    this.target.subscribe((target) => {
      if (chosenTarget.peek()) chosenTarget.value = target;
    });
  }

  async connect(url: string): Promise<void> {
    const attempt: Connection = { status: "connecting" };
    this.#change(attempt);
    const outcome = await Agent.connect(url).then(
      (agent): Connection => ({ status: "connected", agent }),
      (error): Connection => ({ status: "failed", reason: messageOf(error) }),
    );
    if (this.connection.peek() !== attempt) return;
    this.#change(outcome);
    if (outcome.status !== "connected") return;
    rememberAgentUrl(url);
    const triton = await outcome.agent.triton;
    if (this.connection.peek() === outcome) this.triton.value = triton;
  }

  disconnect(): void {
    rememberAgentUrl(undefined);
    this.#change({ status: "none" });
  }

  useGpu(): void {
    this.#chosenTarget.value = this.target.peek();
  }

  useBrowser(): void {
    this.#chosenTarget.value = undefined;
  }

  #change(connection: Connection): void {
    this.useBrowser();
    this.triton.value = undefined;
    this.connection.value = connection;
  }
}
