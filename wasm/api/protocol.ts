// The messages between a WorkerClient and its worker. They are no part of the public API.

import type { Answer, EngineSetup, Question, RunRequest } from "../engine/engine.ts";
import type { SocketEnd } from "./agent/mailbox.ts";
import type { Difference } from "./agent/types.ts";
import type { ReportData } from "./report.ts";
import type { Chart, Progress } from "./report-types.ts";
import type { Diagnostic, Stream } from "./types.ts";

export type ToWorker =
  | { type: "start"; setup: EngineSetup }
  | {
      type: "run";
      request: RunRequest;
      files: Readonly<Record<string, string>>;
      socket?: SocketEnd;
    }
  | { type: "ask"; question: Question };

export type RunEvent =
  | { type: "output"; stream: Stream; text: string }
  | { type: "diagnostic"; diagnostic: Diagnostic }
  | { type: "chart"; chart: Chart }
  | { type: "progress"; progress: Progress }
  | { type: "differences"; differences: Difference[] }
  | { type: "report"; report: ReportData; lessons: unknown };

export type FromWorker =
  | { type: "started"; interruptFlag: Uint8Array | undefined }
  | { type: "events"; events: RunEvent[] }
  | { type: "finished"; status: number; milliseconds: number; memoryBytes: number }
  | { type: "answer"; answer: Answer }
  | { type: "crashed"; reason: string };
