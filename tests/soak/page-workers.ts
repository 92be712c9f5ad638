// Lets the page's soak reach the workers that the page starts.

type Role = "runs" | "analyser";

declare global {
  /** The latest worker to have each role. Its `name` is also the title of its DevTools target. */
  var workerOf: Partial<Record<Role, Worker & { name: string }>>;
}

/** An init script. Within each worker, it keeps the module's memory as `wasmMemory`. */
export function watchWorkers(): void {
  const toUrl = (code: string) =>
    URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
  const prelude = toUrl(`WebAssembly.Memory = new Proxy(WebAssembly.Memory, {
    construct: (Memory, [limits]) => (globalThis.wasmMemory = new Memory(limits)),
  });`);
  let count = 0;
  globalThis.workerOf = {};
  globalThis.Worker = class extends Worker {
    readonly name: string;

    constructor(url: string | URL, options?: WorkerOptions) {
      const name = `watched ${++count}`;
      const entry = toUrl(`import "${prelude}"; import "${new URL(url, location.href)}";`);
      super(options?.type === "module" ? entry : url, { ...options, name });
      URL.revokeObjectURL(entry);
      this.name = name;
    }

    override postMessage(message: { type?: string; question?: { ask: string } }, rest?: object) {
      if (message.type === "run") workerOf.runs = this;
      if (message.question?.ask === "check") workerOf.analyser = this;
      super.postMessage(message, rest);
    }
  };
}

/** For `page.evaluate`. A browser reports a worker that has failed, but not one that it has ended. */
export function killWorker({ role, isReported }: { role: Role; isReported: boolean }): void {
  workerOf[role]?.terminate();
  if (isReported) workerOf[role]?.dispatchEvent(new ErrorEvent("error", { message: "killed" }));
}
