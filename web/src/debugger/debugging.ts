import { batch, computed, type ReadonlySignal, signal } from "@preact/signals";
import type {
  BreakpointStatus,
  DebugOptions,
  DebugPlace,
  DebugState,
  Move,
  RunReport,
} from "kernelpad";
import { followLine } from "../state/follow-line.ts";
import { isInScript } from "../state/run.ts";
import { messageOf } from "../ui/message-of.ts";
import { Breakpoints } from "./breakpoints.ts";
import type { Element } from "./place.ts";

/** A replay that ends sooner is never mentioned. */
const SLOW_MS = 250;

type Question = (report: RunReport, options: DebugOptions) => Promise<DebugState | undefined>;

export function isLastStep({ step, stepCount }: DebugState): boolean {
  return step + 1 === stepCount;
}

/** The program that follows in grid order, if one does. */
export function nextProgram({ program, grid }: DebugState): number[] | undefined {
  const axis = program.findIndex((id, axis) => id + 1 < (grid[axis] ?? 0));
  return axis < 0 ? undefined : program.map((id, at) => (at < axis ? 0 : id + Number(at === axis)));
}

/** The page's debugger: its breakpoints, and the step that it has come to. */
export class Debugging {
  readonly breakpoints: Breakpoints;
  /** Where it has been asked to go, until its view takes that up. */
  readonly wanted = signal<DebugPlace | undefined>(undefined);
  /** What the user came for, until they step on. */
  element: Element | undefined;
  readonly state = signal<DebugState | undefined>(undefined);
  /** An index into the state's frames. */
  readonly frame = signal(0);
  /** By the editor's lines. */
  readonly statuses = signal<ReadonlyMap<number, BreakpointStatus | undefined>>(new Map());
  /** Why the last command led nowhere. */
  readonly problem = signal("");
  readonly isSlow = signal(false);
  /** Where the chosen frame is, in the text that was run. */
  readonly site = computed(() => this.state.value?.frames[this.frame.value]?.site);
  /** Its line in the editor. */
  readonly line = computed(() => {
    const site = this.site.value;
    if (!site || !isInScript(site)) return undefined;
    return followLine(site.start.line, this.#runText.value, this.#text.value);
  });
  readonly #text: ReadonlySignal<string>;
  readonly #runText: ReadonlySignal<string>;
  #report: RunReport | undefined;
  #launch: number | undefined;
  #stopper = new AbortController();
  #queue = Promise.resolve();
  #waiting = 0;

  constructor(text: ReadonlySignal<string>, runText: ReadonlySignal<string>) {
    this.#text = text;
    this.#runText = runText;
    this.breakpoints = new Breakpoints(text);
  }

  get isBusy(): boolean {
    return this.#waiting > 0;
  }

  /** For when another script is opened. */
  clear(): void {
    this.stop();
    this.breakpoints.replace([]);
    this.wanted.value = this.state.value = this.#report = undefined;
  }

  /** Shows a launch: where it was asked for, where the user was in it, or else at `usual`. */
  open(report: RunReport, usual: DebugPlace): void {
    const [wanted, state] = [this.wanted.peek(), this.state.peek()];
    const isSameLaunch = usual.launch === this.#launch;
    if (!wanted && isSameLaunch && report === this.#report && (state || this.isBusy)) return;
    this.stop();
    if (!wanted) this.element = undefined;
    this.#report = report;
    this.#launch = usual.launch;
    this.wanted.value = undefined;
    if (!isSameLaunch) this.state.value = undefined;
    const kept = isSameLaunch && usual.step !== "failure" ? state : undefined;
    this.#ask((report, options) =>
      report.debug(wanted ?? kept ?? usual, options).catch(async (error) => {
        if (!(error instanceof RangeError)) throw error;
        // An edit may have taken the old place away, and any place in the launch beats none.
        if (wanted || !kept) this.problem.value = messageOf(error);
        return report.debug({ launch: usual.launch }, options);
      }),
    );
  }

  /** Goes to another program or step of the launch. */
  goTo(change: Pick<DebugPlace, "program" | "step">): void {
    this.#askFrom((state, report, options) => report.debug({ ...state, ...change }, options));
  }

  move(move: Move, backwards: boolean): void {
    this.#askFrom(async (state, report, options) => {
      const program = nextProgram(state);
      if (move !== "continue" || backwards || !isLastStep(state) || !program) {
        return report.step(state, move, { ...options, backwards });
      }
      const later = await report.debug({ ...state, program, step: "breakpoint" }, options);
      if (later.isAtBreakpoint) return later;
      this.problem.value = "no later program comes to a breakpoint";
      return undefined;
    });
  }

  stop(): void {
    this.#stopper.abort(new DOMException("the replay was stopped", "AbortError"));
    this.#stopper = new AbortController();
  }

  #askFrom(question: (state: DebugState, ...rest: Parameters<Question>) => ReturnType<Question>) {
    this.element = undefined;
    this.#ask(async (report, options) => {
      const state = this.state.peek();
      return state && question(state, report, options);
    });
  }

  /** Commands take turns, so that each starts from where the last one led. */
  #ask(question: Question): void {
    const [report, { signal }] = [this.#report, this.#stopper];
    if (!report) return;
    this.#waiting++;
    this.#queue = this.#queue.then(async () => {
      const timer = setTimeout(() => {
        this.isSlow.value = true;
      }, SLOW_MS);
      if (!signal.aborted) await this.#perform(question, report, signal);
      clearTimeout(timer);
      this.isSlow.value = false;
      this.#waiting--;
    });
  }

  async #perform(question: Question, report: RunReport, signal: AbortSignal): Promise<void> {
    const [text, runText] = [this.#text.peek(), this.#runText.peek()];
    const breakpoints = this.breakpoints.linesIn(runText, text);
    this.problem.value = "";
    try {
      const state = await question(report, { breakpoints, signal });
      if (!state) return;
      const lines = breakpoints.map(({ line }) => followLine(line, runText, text) ?? 0);
      batch(() => {
        this.state.value = state;
        this.frame.value = 0;
        this.statuses.value = new Map(lines.map((line, i) => [line, state.breakpoints[i]]));
      });
    } catch (error) {
      const hasExpired = error instanceof Error && error.name === "ExpiredError";
      this.problem.value = hasExpired ? "run the script again to go on" : messageOf(error);
    }
  }
}
