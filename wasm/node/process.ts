// The command's main thread. The command runs in a worker, so that this one is free to stop it.

import { readFileSync } from "node:fs";
import { isatty } from "node:tty";
import { Worker } from "node:worker_threads";
import { chooseVariant } from "../engine/variants.ts";
import type { FromCommand, ToCommand } from "./command.ts";
import { DESCRIPTORS } from "./files.ts";
import { EXIT } from "./signals.ts";
import { Supervisor } from "./supervisor.ts";

const STACK_MB = 16;

function finish(program: string, status: number, complaint?: string): void {
  if (complaint) console.error(`${program}: ${complaint}`);
  process.exit(status);
}

function workingFolder(): string {
  try {
    return process.cwd();
  } catch {
    return "";
  }
}

async function serve(program: string, port: number, isRequired: boolean): Promise<void> {
  const { servePage } = await import("./server.ts");
  try {
    console.log(await servePage(port, isRequired));
    console.error("Open the URL in a browser. Ctrl+C stops the server.");
  } catch (error) {
    finish(program, EXIT.failure, (error as Error).message);
  }
}

/** Does what the process's arguments ask, and exits. `program` is for messages. */
export function runCommand(program: string): void {
  const worker = new Worker(new URL("./command.js", import.meta.url), {
    resourceLimits: { stackSizeMb: STACK_MB },
  });
  let supervisor: Supervisor;
  worker.on("message", (message: FromCommand) => {
    switch (message.type) {
      case "started":
        supervisor = new Supervisor(worker, message.signals);
        return;
      case "setAlarm":
        return supervisor.setAlarm(message);
      case "clearAlarm":
        return supervisor.clearAlarm();
      case "watchFile":
        return supervisor.watchFile(message.path, message.stamp);
      case "forgetFiles":
        return supervisor.forgetFiles();
      case "serve":
        return serve(program, message.port, message.isRequired);
      case "finished":
        return finish(program, message.status, message.complaint);
    }
  });
  worker.on("error", (error: Error) => {
    finish(program, EXIT.failure, `internal error: ${error.stack ?? error}`);
  });

  // The module compiles here while the worker starts. Node starts threads on demand, so none wait.
  const variant = chooseVariant(true);
  const module = new WebAssembly.Module(readFileSync(new URL(variant.wasmUrl)));
  worker.postMessage({
    setup: { variant, module, readyThreads: 0 },
    commandLine: {
      program,
      arguments: process.argv.slice(2),
      isTerminal: isatty(DESCRIPTORS.stderr),
      variables: { ...process.env },
      workingFolder: workingFolder(),
    },
  } satisfies ToCommand);
}
