// One instance of the wasm module, called synchronously. The other side is entry.cpp, and
// command.cpp for the command line.

import type { Variant } from "./variants.ts";

/** A socket to the agent that a run can use without yielding. */
export interface AgentSocket {
  /** False if the socket has closed. */
  send(bytes: Uint8Array<ArrayBuffer>): boolean;
  /** Waits only a moment. */
  receive(): Uint8Array | "waiting" | "closed";
}

/** What the module reaches outside itself. A host offers only what its runs need. */
export interface Host {
  write(stream: "stdout" | "stderr", bytes: Uint8Array): void;
  /** It need not read past `mostBytes`. */
  readFile(path: string, mostBytes: number): Uint8Array | undefined;
  readInput?(mostBytes: number): Uint8Array | undefined;
  writeFile?(path: string, bytes: Uint8Array): boolean;
  /** Takes the JSON of core/session/diagnostic_json.h. */
  report?(json: string): void;
  /** Takes a `RunEvent`. See events.h and questions.h in core/session. */
  notify?(json: string): void;
  /** Called often while the script runs, after each write, until it says that it holds no text. */
  releaseOutput?(): boolean;
  readonly agent?: AgentSocket;
  /** The answer counts only for "watchFile". */
  obey?(order: Order): boolean;
}

/** What the command line asks of its process. See the methods of `System` in core/cli. */
export type Order =
  | {
      type: "setAlarm";
      seconds: number;
      graceSeconds: number;
      stream: "stdout" | "stderr";
      lastWords: string;
    }
  | { type: "clearAlarm" }
  | { type: "watchFile"; path: string }
  | { type: "waitForChange" }
  | { type: "serve"; port: number; isRequired: boolean };

export interface CommandLine {
  readonly program: string;
  readonly arguments: readonly string[];
  /** Of standard error. */
  readonly isTerminal: boolean;
  readonly variables: Readonly<Record<string, string | undefined>>;
  /** Empty if it has been deleted. */
  readonly workingFolder: string;
}

/** One shared byte each, through which another thread stops the command line's run. */
export interface Signals {
  readonly interrupt: Uint8Array;
  readonly cancellation: Uint8Array;
  readonly phase: Uint8Array;
}

export interface EngineSetup {
  readonly variant: Variant;
  readonly module: WebAssembly.Module;
  /** Threads to start beforehand. A browser cannot start one while a run holds its event loop. */
  readonly readyThreads: number;
}

export interface RunRequest {
  readonly source: string;
  readonly fileName: string;
  /** Empty for the script itself. */
  readonly subject: string;
  readonly threads: number;
  readonly strayLoads: "error" | "warn";
  readonly tf32: boolean;
  readonly check: boolean | "auto";
  readonly mode: "script" | "tests" | "auto";
  readonly inspect: boolean;
  readonly drawsCharts: boolean;
  readonly showsProgress: boolean;
  readonly usesAgent: boolean;
  readonly compare: boolean;
  readonly withTriton: boolean;
}

/** For the analyser, or about the last run. See core/session/questions.h. */
export interface Question {
  readonly ask: string;
  readonly [field: string]: unknown;
}

export interface Answer {
  readonly value?: unknown;
  /** What is wrong with the question. */
  readonly error?: string;
  /** Arrays that would be too large as JSON. */
  readonly bytes: Uint8Array;
}

interface Exports {
  _kp_open_inbox(size: number): number;
  _kp_interrupt_flag(): number;
  _kp_run(): number;
  _kp_ask(): void;
  _kp_run_command_line(): number;
  _kp_cancellation(): number;
  _kp_phase(): number;
}

const PAGES_PER_MB = 16;
const INITIAL_PAGES = 32 * PAGES_PER_MB;
const MOST_PAGES = 4096 * PAGES_PER_MB;
const FEWEST_MAXIMUM_PAGES = 256 * PAGES_PER_MB;

/** As agent.cpp numbers them. */
const RECEIPTS = { waiting: 0, inInbox: 1, closed: 2 };

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** Phones may refuse to reserve the whole 4 GB. */
function createMemory(shared: boolean, maximum = MOST_PAGES): WebAssembly.Memory {
  try {
    return new WebAssembly.Memory({ initial: INITIAL_PAGES, maximum, shared });
  } catch (error) {
    if (maximum <= FEWEST_MAXIMUM_PAGES) throw error;
    return createMemory(shared, maximum / 2);
  }
}

export class Engine {
  readonly #memory: WebAssembly.Memory;
  // Set by `start` and by each run, before anything uses them.
  #exports!: Exports;
  #host!: Host;
  #answer!: Answer;

  private constructor(memory: WebAssembly.Memory) {
    this.#memory = memory;
  }

  static async start({ variant, module, readyThreads }: EngineSetup): Promise<Engine> {
    const engine = new Engine(createMemory(variant.threaded));
    const loader = await import(/* @vite-ignore */ variant.loaderUrl);
    engine.#exports = await loader.default({
      wasmMemory: engine.#memory,
      readyThreads,
      // Threads load the loader again, and a bundler may have renamed it. Node takes no URL here.
      mainScriptUrlOrBlob: variant.loaderUrl.startsWith("file:") ? undefined : variant.loaderUrl,
      imports: engine.#imports(),
      instantiateWasm(
        imports: WebAssembly.Imports,
        done: (instance: WebAssembly.Instance, module: WebAssembly.Module) => void,
      ) {
        done(new WebAssembly.Instance(module, imports), module);
      },
    });
    return engine;
  }

  /** Where memory is shared, another thread can stop a run by storing 1 in this one byte. */
  get interruptFlag(): Uint8Array {
    return this.#view(this.#exports._kp_interrupt_flag(), 1);
  }

  get signals(): Signals {
    return {
      interrupt: this.interruptFlag,
      cancellation: this.#view(this.#exports._kp_cancellation(), 1),
      phase: this.#view(this.#exports._kp_phase(), 1),
    };
  }

  get memoryBytes(): number {
    return this.#memory.buffer.byteLength;
  }

  /** Gives the script's exit status. After anything is thrown, the engine is no longer usable. */
  run(request: RunRequest, host: Host): number {
    this.#prepare(request, host);
    return this.#exports._kp_run();
  }

  /** Does what the `kernelpad` command does, and gives its exit status. */
  runCommandLine(commandLine: CommandLine, host: Host): number {
    this.#prepare(commandLine, host);
    return this.#exports._kp_run_command_line();
  }

  ask(question: Question): Answer {
    this.#prepare(question, { write() {}, readFile: () => undefined });
    this.#exports._kp_ask();
    return this.#answer;
  }

  #prepare(request: unknown, host: Host): void {
    this.#host = host;
    // The module's JSON parser rejects half a surrogate pair.
    const wellFormed = (_: string, value: unknown) =>
      typeof value === "string" ? value.toWellFormed() : value;
    this.#fillInbox(encoder.encode(JSON.stringify(request, wellFormed)));
  }

  #imports() {
    return {
      write: (stream: number, text: number, size: number) =>
        this.#host.write(stream === 0 ? "stdout" : "stderr", this.#copy(text, size)),
      report: (json: number, size: number) => this.#host.report?.(this.#text(json, size)),
      notify: (json: number, size: number) => this.#host.notify?.(this.#text(json, size)),
      releaseOutput: () => this.#host.releaseOutput?.() ?? true,
      answer: (json: number, jsonSize: number, bytes: number, size: number) => {
        this.#answer = {
          ...JSON.parse(this.#text(json, jsonSize)),
          bytes: this.#copy(bytes, size),
        };
      },
      agentSend: (bytes: number, size: number) =>
        this.#host.agent?.send(this.#copy(bytes, size)) ?? false,
      agentReceive: () => {
        const receipt = this.#host.agent?.receive() ?? "closed";
        if (typeof receipt === "string") return RECEIPTS[receipt];
        this.#fillInbox(receipt);
        return RECEIPTS.inInbox;
      },
      readFile: (path: number, size: number, mostBytes: number) =>
        this.#offer(this.#host.readFile(this.#text(path, size), mostBytes >>> 0)),
      readInput: (mostBytes: number) => this.#offer(this.#host.readInput?.(mostBytes >>> 0)),
      obey: (json: number, size: number) =>
        this.#host.obey?.(JSON.parse(this.#text(json, size))) ?? false,
      writeFile: (path: number, pathSize: number, text: number, textSize: number) =>
        this.#host.writeFile?.(this.#text(path, pathSize), this.#copy(text, textSize)) ?? false,
    };
  }

  #offer(bytes: Uint8Array | undefined): boolean {
    if (bytes) this.#fillInbox(bytes);
    return bytes !== undefined;
  }

  #fillInbox(bytes: Uint8Array): void {
    this.#view(this.#exports._kp_open_inbox(bytes.length), bytes.length).set(bytes);
  }

  /** Addresses above 2 GB arrive as negative numbers. */
  #view(address: number, size: number): Uint8Array {
    return new Uint8Array(this.#memory.buffer, address >>> 0, size >>> 0);
  }

  /** Browsers refuse to decode text straight from shared memory. */
  #copy(address: number, size: number): Uint8Array<ArrayBuffer> {
    return this.#view(address, size).slice();
  }

  #text(address: number, size: number): string {
    return decoder.decode(this.#copy(address, size));
  }
}
