import { computed, type Signal, signal } from "@preact/signals";
import { Agent } from "kernelpad";
import type { Target } from "../state/run.ts";
import { messageOf } from "../ui/use-async.ts";
import { rememberAgentUrl } from "./agent-address.ts";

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
  /** The agent's GPU, if runs can go there. */
  readonly target = computed((): Target | undefined => {
    const agent = this.agent.value;
    return agent?.gpu && crossOriginIsolated
      ? { name: agent.gpu.name, options: { agent } }
      : undefined;
  });
  /** For the PTX view; undefined until the user picks one. */
  readonly architecture = signal<number | undefined>(undefined);
  readonly #chosenTarget: Signal<Target | undefined>;

  constructor(chosenTarget: Signal<Target | undefined>) {
    this.#chosenTarget = chosenTarget;
  }

  async connect(url: string): Promise<void> {
    const attempt: Connection = { status: "connecting" };
    this.#change(attempt);
    const outcome = await Agent.connect(url).then(
      (agent): Connection => ({ status: "connected", agent }),
      (error): Connection => ({ status: "failed", reason: messageOf(error) }),
    );
    if (this.connection.peek() !== attempt) return;
    if (outcome.status === "connected") rememberAgentUrl(url);
    this.#change(outcome);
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
    this.connection.value = connection;
  }
}
