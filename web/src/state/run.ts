import { signal } from "@preact/signals";
import type {
  CallSite,
  Chart,
  Diagnostic,
  Kernelpad,
  Progress,
  RunOptions,
  RunReport,
  RunResult,
  RunSettings,
} from "kernelpad";
import { OutputLog } from "../output/output-log.ts";
import { messageOf } from "../ui/message-of.ts";

export type RunState =
  | { readonly status: "loading" | "running" | "stopping" }
  | { readonly status: "unavailable"; readonly reason: string }
  | RunResult;

/** A place other than the browser where kernels can run. */
export interface Target {
  readonly name: string;
  /** What sends a run there. */
  readonly options: RunOptions;
}

/** A script that runs in place of the editor's, and imports that as the module `script`. */
export interface Harness {
  readonly fileName: string;
  readonly source: string;
  readonly files: Readonly<Record<string, string>>;
}

const FILE_NAME = "script.py";
const MOST_DIAGNOSTICS = 100;
const MOST_CHARTS = 40;

/** Whether the editor can show this place; the rest lie in Kernelpad's own Python. */
export function isInScript(site: Pick<CallSite, "file">): boolean {
  return site.file === FILE_NAME;
}

export function isFault({ finding }: Diagnostic): boolean {
  return finding?.verdict === "fault";
}

/** One run of one text, and all that came of it. */
export class Run {
  readonly source: string;
  /** Undefined for a run in the browser. */
  readonly target: Target | undefined;
  readonly state = signal<RunState>({ status: "loading" });
  readonly log = new OutputLog();
  /** The latest ones, for the editor to mark. */
  readonly diagnostics = signal<readonly Diagnostic[]>([]);
  /** What the checks found, in order. There once the run has ended. */
  readonly findings = signal<readonly Diagnostic[]>([]);
  /** Whether a harness ran in place of the script. */
  isJudged = false;
  /** How it was to be checked. */
  check: RunSettings["check"];
  /** Says where automatic checks stopped, if they did. */
  checksStopped: Diagnostic | undefined;
  readonly charts = signal<readonly Chart[]>([]);
  /** Of the long launch that is under way, if one is. */
  readonly progress = signal<Progress | undefined>(undefined);
  readonly #stopper = new AbortController();

  constructor(source: string, target?: Target) {
    this.source = source;
    this.target = target;
  }

  get isActive(): boolean {
    return ["loading", "running", "stopping"].includes(this.state.value.status);
  }

  /** There once the run has ended, unless it crashed or was ended by force. */
  get report(): RunReport | undefined {
    const state = this.state.value;
    return "report" in state ? state.report : undefined;
  }

  async perform(
    loading: Promise<Kernelpad>,
    options: RunOptions,
    harness?: Harness,
  ): Promise<void> {
    const diagnostics: Diagnostic[] = [];
    const findings: Diagnostic[] = [];
    this.isJudged = harness !== undefined;
    this.check = this.target ? false : options.check;
    try {
      const kernelpad = await loading;
      if (!this.#stopper.signal.aborted) this.state.value = { status: "running" };
      this.state.value = await kernelpad.run(harness?.source ?? this.source, {
        mode: "auto",
        inspect: true,
        ...options,
        ...this.target?.options,
        fileName: harness?.fileName ?? FILE_NAME,
        subject: harness && FILE_NAME,
        files: harness && { ...harness.files, [FILE_NAME]: this.source },
        signal: this.#stopper.signal,
        onOutput: (text, stream) => this.log.addText(text, stream),
        onChart: (chart) => {
          this.charts.value = [...this.charts.value, chart].slice(-MOST_CHARTS);
        },
        onProgress: (progress) => {
          this.progress.value = progress.done < progress.total ? progress : undefined;
        },
        onDiagnostic: (diagnostic) => {
          if (diagnostic.kind === "ChecksStopped") {
            this.checksStopped = diagnostic;
            return;
          }
          if (diagnostic.finding) findings.push(diagnostic);
          // Advice has its own list, and does not come between the lines of a sound script.
          if (diagnostic.finding?.verdict !== "advice") this.log.addDiagnostic(diagnostic);
          if (diagnostics.push(diagnostic) > MOST_DIAGNOSTICS) diagnostics.shift();
        },
      });
    } catch (error) {
      this.state.value = { status: "unavailable", reason: messageOf(error) };
    }
    this.progress.value = undefined;
    this.log.flush();
    this.diagnostics.value = diagnostics;
    this.findings.value = findings;
  }

  stop(): void {
    if (!this.isActive) return;
    this.state.value = { status: "stopping" };
    this.#stopper.abort();
  }
}
