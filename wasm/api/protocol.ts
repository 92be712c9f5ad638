// The messages between a WorkerClient and its worker. They are no part of the public API.

import type { EngineSetup, RunRequest } from "../engine/engine.ts";
import type { Diagnostic, Stream } from "./types.ts";

export type ToWorker =
  | { type: "start"; setup: EngineSetup }
  | { type: "run"; request: RunRequest; files: Readonly<Record<string, string>> };

export type RunEvent =
  { type: "output"; stream: Stream; text: string } | { type: "diagnostic"; diagnostic: Diagnostic };

export type FromWorker =
  | { type: "started"; interruptFlag: Uint8Array | undefined }
  | { type: "events"; events: RunEvent[] }
  | { type: "finished"; status: number; milliseconds: number; memoryBytes: number }
  | { type: "crashed"; reason: string };
