// Kernelpad's public JavaScript API. See docs/javascript-api.md.

import type { EngineSetup, Question, RunRequest } from "../engine/engine.ts";
import { chooseVariant } from "../engine/variants.ts";
import { Agent } from "./agent/agent.ts";
import { WorkerAnalyser } from "./analyser.ts";
import type { Analyser } from "./analysis-types.ts";
import { type Ask, createReport } from "./report.ts";
import type { ReplayOptions } from "./report-types.ts";
import type { RunOptions, RunResult } from "./types.ts";
import { type ReportEvent, WorkerClient } from "./worker-client.ts";

export { Agent } from "./agent/agent.ts";
export type * from "./agent/types.ts";
export type * from "./analysis-types.ts";
export type * from "./debug-types.ts";
export * from "./picture-types.ts";
export * from "./profile-types.ts";
export * from "./report-types.ts";
export type * from "./types.ts";

/** Each thread is a worker that starts with the page, so more would cost more than they give. */
const MOST_THREADS = 16;

async function compile(url: string): Promise<WebAssembly.Module> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`Could not fetch ${url}: status ${response.status}`);
  // Compiling while the bytes arrive needs a content type that not every host sends.
  return response.headers.get("Content-Type") === "application/wasm"
    ? WebAssembly.compileStreaming(response)
    : WebAssembly.compile(await response.arrayBuffer());
}

function agentSettings({ agent, compare = false, withTriton = false }: RunOptions) {
  if (agent !== undefined && !(agent instanceof Agent)) {
    throw new TypeError("agent must come from Agent.connect");
  }
  for (const [name, value] of Object.entries({ compare, withTriton })) {
    if (typeof value !== "boolean") throw new TypeError(`${name} must be true or false`);
    if (value && !agent) throw new TypeError(`${name} needs an agent`);
  }
  if (agent && !globalThis.crossOriginIsolated) {
    throw new Error("A run on an agent needs a page that is cross-origin isolated");
  }
  return { usesAgent: agent !== undefined, compare, withTriton };
}

function isTextByPath(files: unknown): boolean {
  if (typeof files !== "object" || files === null || Symbol.iterator in files) return false;
  return Object.values(files).every((text) => typeof text === "string");
}

function toRequest(source: string, options: RunOptions, mostThreads: number): RunRequest {
  const { fileName = "script.py", subject = "", threads = mostThreads, check = false } = options;
  const { strayLoads = "error", tf32 = false, mode = "script", inspect = false } = options;
  if (typeof source !== "string") throw new TypeError("source must be a string");
  if (typeof fileName !== "string") throw new TypeError("fileName must be a string");
  if (typeof subject !== "string") throw new TypeError("subject must be a string");
  if (typeof tf32 !== "boolean") throw new TypeError("tf32 must be true or false");
  if (typeof check !== "boolean" && check !== "auto") {
    throw new TypeError('check must be true, false or "auto"');
  }
  if (!Number.isInteger(threads) || threads < 1) {
    throw new RangeError("threads must be a whole number of at least 1");
  }
  if (strayLoads !== "error" && strayLoads !== "warn") {
    throw new RangeError('strayLoads must be "error" or "warn"');
  }
  if (!["script", "tests", "auto"].includes(mode)) {
    throw new RangeError('mode must be "script", "tests" or "auto"');
  }
  if (typeof inspect !== "boolean") throw new TypeError("inspect must be true or false");
  const { files = {} } = options;
  if (!isTextByPath(files)) {
    throw new TypeError("files must be an object that holds the text of each path");
  }
  const settings = {
    threads: Math.min(threads, mostThreads),
    strayLoads,
    tf32,
    check,
    ...agentSettings(options),
  };
  const views = {
    drawsCharts: Boolean(options.onChart),
    showsProgress: Boolean(options.onProgress),
  };
  return { source, fileName, subject, ...settings, mode, inspect, ...views };
}

/** Runs Triton scripts in a worker, one after another. */
export class Kernelpad {
  readonly #setup: EngineSetup;
  #client: WorkerClient;
  readonly #analyser = new WorkerAnalyser(() => this.#startAnalysisWorker());
  #lastTask: Promise<unknown> = Promise.resolve();
  #runCount = 0;
  /** Stops the replays of the latest run, which might keep the next waiting for ever. */
  #expiry = new AbortController();
  #isDisposed = false;

  private constructor(setup: EngineSetup) {
    this.#setup = setup;
    this.#client = new WorkerClient(setup);
  }

  /** Fetches and compiles the fastest module that this browser can run, and starts its worker. */
  static async load(): Promise<Kernelpad> {
    if (typeof Worker === "undefined") {
      throw new Error("Kernelpad's API needs a browser. Under Node, use the kernelpad command.");
    }
    const variant = chooseVariant(globalThis.crossOriginIsolated === true);
    const threads = variant.threaded ? Math.min(navigator.hardwareConcurrency, MOST_THREADS) : 1;
    const module = await compile(variant.wasmUrl);
    const kernelpad = new Kernelpad({ variant, module, readyThreads: threads - 1 });
    await kernelpad.#client.started;
    return kernelpad;
  }

  /** The most threads that a run can use: 1 unless the page is cross-origin isolated. */
  get threads(): number {
    return this.#setup.readyThreads + 1;
  }

  /** Its worker starts when it is first asked something. */
  get analyser(): Analyser {
    return this.#analyser;
  }

  /** Runs a script from a clean state, once earlier runs have ended. A faulty script resolves too. */
  async run(source: string, options: RunOptions = {}): Promise<RunResult> {
    this.#throwIfDisposed();
    const request = toRequest(source, options, this.threads);
    this.#expiry.abort();
    return this.#inTurn(() => this.#runNow(request, options));
  }

  /** Stops every run and frees the workers and their memory. */
  dispose(): void {
    this.#isDisposed = true;
    this.#client.end();
    this.#analyser.end();
  }

  #throwIfDisposed(): void {
    if (this.#isDisposed) throw new Error("This Kernelpad has been disposed");
  }

  #startAnalysisWorker(): WorkerClient {
    this.#throwIfDisposed();
    return new WorkerClient({ ...this.#setup, readyThreads: 0 });
  }

  #inTurn<Result>(task: () => Promise<Result>): Promise<Result> {
    const result = this.#lastTask.then(task);
    this.#lastTask = result.catch(() => {});
    return result;
  }

  async #runNow(request: RunRequest, options: RunOptions): Promise<RunResult> {
    this.#runCount++;
    this.#expiry.abort();
    this.#expiry = new AbortController();
    if (this.#client.isOversized) this.#client.end();
    this.#replaceEndedWorker();
    await this.#client.started;
    if (this.#isDisposed || options.signal?.aborted) return { status: "stopped", milliseconds: 0 };
    const reports: ReportEvent[] = [];
    const onReport = (event: ReportEvent) => reports.push(event);
    const result = await this.#client.run(request, { ...options, onReport });
    const event = this.#client.isAlive ? reports[0] : undefined;
    this.#replaceEndedWorker();
    if (!event) return result;
    if (event.lessons) this.#analyser.learn(event.lessons);
    const run = this.#runCount;
    const ask: Ask = (question, replay) =>
      replay ? this.#replay(run, question, replay) : this.#askAbout(run, question);
    return { ...result, report: createReport(event.report, ask) };
  }

  async #replay(run: number, question: Question, { signal }: ReplayOptions) {
    const stop = AbortSignal.any([this.#expiry.signal, ...(signal ? [signal] : [])]);
    const answer = await this.#askAbout(run, question, stop);
    signal?.throwIfAborted();
    return stop.aborted ? undefined : answer;
  }

  async #askAbout(run: number, question: Question, stop?: AbortSignal) {
    const askIfLatest = async () =>
      run === this.#runCount && !stop?.aborted ? this.#client.ask(question, stop) : undefined;
    // A report that has expired says so at once, and not after the run that replaces it.
    return run === this.#runCount ? this.#inTurn(askIfLatest) : undefined;
  }

  #replaceEndedWorker(): void {
    if (!this.#client.isAlive && !this.#isDisposed) this.#client = new WorkerClient(this.#setup);
  }
}
