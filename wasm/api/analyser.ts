import type { Question } from "../engine/engine.ts";
import type {
  Analyser,
  Analysis,
  Completions,
  Control,
  FileText,
  Fix,
  Hover,
  SignatureHelp,
} from "./analysis-types.ts";
import { type CoreDiagnostic, toDiagnostic } from "./diagnostics.ts";
import type { Position, Range } from "./types.ts";
import type { WorkerClient } from "./worker-client.ts";

/** The core bounds its own work, and this ends what it cannot, such as one huge multiplication. */
const MOST_MILLISECONDS = 3000;
/** A notebook's outputs may make it many megabytes. */
const MOST_READING_MILLISECONDS = 60_000;

type CoreFix = Omit<Fix, "isForWholeFile">;

interface CoreAnalysis extends Omit<Analysis, "problems"> {
  /** A problem's `fileFixes` are indices into the list of that name. */
  problems: (CoreDiagnostic & { fixes: CoreFix[]; fileFixes: number[] })[];
  fileFixes: CoreFix[];
}

function toAnalysis({ problems, fileFixes, hints, ignored }: CoreAnalysis): Analysis {
  const shared = fileFixes.map((fix) => ({ ...fix, isForWholeFile: true }));
  const toProblem = (core: CoreAnalysis["problems"][number]) => ({
    ...toDiagnostic(core),
    fixes: [
      ...core.fixes.map((fix) => ({ ...fix, isForWholeFile: false })),
      ...shared.filter((_, index) => core.fileFixes.includes(index)),
    ],
  });
  return { problems: problems.map(toProblem), hints, ignored };
}

/** Starts its worker at the first question, and again after a failure. */
export class WorkerAnalyser implements Analyser {
  readonly #startClient: () => WorkerClient;
  #client: WorkerClient | undefined;
  #lastAnswer: Promise<unknown> = Promise.resolve();
  /** What the latest run has taught, in the JSON of core/analysis/lessons.h. */
  #lessons: unknown = null;
  #hasTaught = true;
  /** The latest answer of each kind about a whole source. Running it again then costs no analysis. */
  readonly #kept = new Map<string, { source: string; answer: Promise<unknown> }>();

  constructor(startClient: () => WorkerClient) {
    this.#startClient = startClient;
  }

  async read(bytes: Uint8Array, fileName = "script.py"): Promise<FileText> {
    if (!(bytes instanceof Uint8Array)) throw new TypeError("bytes must be a Uint8Array");
    if (typeof fileName !== "string") throw new TypeError("fileName must be a string");
    // A question is JSON, so each byte travels as the character of that number.
    const characters = new TextDecoder("utf-16le").decode(new Uint16Array(bytes));
    const question = { ask: "read", bytes: characters, fileName };
    const answer = (await this.#inTurn(question, MOST_READING_MILLISECONDS)) as
      | { text: string }
      | { problem: CoreDiagnostic }
      | undefined;
    if (!answer) throw new RangeError("the file is too large to read");
    return "text" in answer ? answer : { problem: toDiagnostic(answer.problem) };
  }

  async check(source: string): Promise<Analysis> {
    const answer = await this.#ask<CoreAnalysis>("check", source);
    return answer ? toAnalysis(answer) : { problems: [], hints: [], ignored: [] };
  }

  hover(source: string, position: Position): Promise<Hover | undefined> {
    return this.#ask("hover", source, position);
  }

  async complete(source: string, position: Position): Promise<Completions> {
    const none = { range: { start: position, end: position }, items: [] };
    return (await this.#ask<Completions>("complete", source, position)) ?? none;
  }

  signature(source: string, position: Position): Promise<SignatureHelp | undefined> {
    return this.#ask("signature", source, position);
  }

  definition(source: string, position: Position): Promise<Range | undefined> {
    return this.#ask("definition", source, position);
  }

  async controls(source: string): Promise<readonly Control[]> {
    return (await this.#ask<Control[]>("controls", source)) ?? [];
  }

  forget(): void {
    this.learn(null);
  }

  learn(lessons: unknown): void {
    if (JSON.stringify(lessons) === JSON.stringify(this.#lessons)) return;
    this.#kept.clear();
    this.#lessons = lessons;
    this.#hasTaught = false;
  }

  end(): void {
    this.#client?.end();
  }

  async #ask<Answer>(ask: string, source: string, position?: Position) {
    if (typeof source !== "string") throw new TypeError("source must be a string");
    const kept = this.#kept.get(ask);
    if (kept?.source === source) return (await kept.answer) as Answer | undefined;
    const answer = this.#inTurn({ ask, source, position }, MOST_MILLISECONDS);
    if (!position) this.#kept.set(ask, { source, answer });
    return (await answer) as Answer | undefined;
  }

  #inTurn(question: Question, mostMilliseconds: number): Promise<unknown> {
    const answer = this.#lastAnswer.then(() => this.#askNow(question, mostMilliseconds));
    this.#lastAnswer = answer.catch(() => this.#kept.clear());
    return answer;
  }

  async #askNow(question: Question, mostMilliseconds: number): Promise<unknown> {
    if (!this.#client?.isAlive) {
      this.#client = this.#startClient();
      this.#hasTaught = false;
    }
    const client = this.#client;
    await client.started;
    const lessons = this.#hasTaught ? undefined : this.#lessons;
    this.#hasTaught = true;
    const watchdog = setTimeout(() => client.end(), mostMilliseconds);
    const answer = await client.ask({ ...question, lessons });
    clearTimeout(watchdog);
    // Compiling the kernels is the only part that can take long, so it is given up.
    if (!answer) this.forget();
    if (answer?.error) throw new RangeError(answer.error);
    return answer?.value ?? undefined;
  }
}
