// Runs scripts through one agent on the stand-in driver, from four clients at once, while runners
// are killed and sockets dropped. See docs/soak.md.

import type { ChildProcess } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { AgentProcess, Tunnel } from "../browser/agent.ts";
import { failedWith, isRight, type Outcome, runOnAgent } from "./agent-run.ts";
import { below, runsOfStage, STAGES, weighted } from "./plan.ts";
import { childrenOf, descriptorsOf, hasEnded, residentKiB, threadsOf } from "./processes.ts";
import { endless, faulty, type Script, scaling, sound, straying } from "./scripts.ts";
import { Verdict } from "./verdict.ts";

const CLIENTS = 4;
const MOST_IDLE_RUNNERS = 2;
const SETTLING_MS = 30_000;

const GAUGES = {
  memory: { name: "Agent's memory, KiB", mostGrowth: 512 },
  descriptors: { name: "Descriptors, but for one to each runner", mostGrowth: 0 },
  threads: { name: "Threads", mostGrowth: 0 },
  runner: { name: "Memory of one runner, KiB", mostGrowth: 3072 },
};

const MIX = {
  sound: 48,
  "new kernel": 10,
  timed: 6,
  faulty: 14,
  "illegal access": 3,
  "runner killed": 7,
  "socket dropped": 6,
  "Ctrl+C": 3,
  "client killed": 3,
};

interface Job {
  readonly run: number;
  readonly kind: keyof typeof MIX;
  readonly script: Script;
  /** Decides when it is disturbed, and which runner is killed. */
  readonly luck: number;
}

const verdict = new Verdict();
const folder = mkdtempSync(join(tmpdir(), "kernelpad-soak-"));
const agent = await AgentProcess.start([]);
/** From each kill until its runner had gone. Each accounts for at most one failed run. */
let kills: { began: number; ended: number }[] = [];
let casualties: [Job, Outcome][] = [];

function planJob(run: number): Job {
  const kind = weighted(MIX);
  const makers: Record<Job["kind"], (run: number) => Script> = {
    sound,
    "new kernel": () => scaling(run, `scale_${run}`),
    timed: scaling,
    faulty,
    "illegal access": () => straying(run, "ILLEGAL_ADDRESS"),
    "runner killed": () => scaling(run, "scale", 40),
    "socket dropped": below(2) ? endless : () => scaling(run, "scale", 40),
    "Ctrl+C": endless,
    "client killed": endless,
  };
  return { run, kind, script: makers[kind](run), luck: below(1000) };
}

/** Which client's runner it is, if any's, cannot be seen from here. */
async function killRunner(luck: number): Promise<void> {
  const runners = childrenOf(agent.id).filter((id) => !hasEnded(id));
  const victim = runners[luck % runners.length];
  if (victim === undefined) return;
  const began = performance.now();
  try {
    process.kill(victim, "SIGKILL");
  } catch {
    return; // The agent has just ended it.
  }
  while (!hasEnded(victim)) await sleep(2);
  kills.push({ began, ended: performance.now() });
}

function reportFault({ run, kind, script }: Job, outcome: Outcome): void {
  verdict.fault(`run ${run} (${kind}): ${JSON.stringify({ outcome, script }, null, 2)}`);
}

function judge(job: Job, outcome: Outcome): void {
  const { kind, script } = job;
  if (isRight(script, outcome)) verdict.count(script.error ? "Its own error" : "Right result");
  else if (kind === "socket dropped" && failedWith("agent was lost", script, outcome)) {
    verdict.count("Told of its dropped socket");
  } else if (kind === "Ctrl+C" && failedWith("KeyboardInterrupt", script, outcome)) {
    verdict.count("Stopped");
  } else if (kind === "client killed" && outcome.status === null) verdict.count("Client killed");
  else if (failedWith("has ended: Killed", script, outcome)) casualties.push([job, outcome]);
  else reportFault(job, outcome);
}

/** Taking the runs as they ended, and for each the earliest kill, pairs as many as can be. */
function judgeCasualties(): void {
  kills.sort((a, b) => a.ended - b.ended);
  for (const [job, outcome] of casualties.sort(([, a], [, b]) => a.ended - b.ended)) {
    const cause = kills.find(({ began, ended }) => began < outcome.ended && outcome.began < ended);
    kills = kills.filter((kill) => kill !== cause);
    if (cause) verdict.count("Told of its killed runner");
    else reportFault(job, outcome);
  }
  [kills, casualties] = [[], []];
}

async function perform(job: Job, client: number): Promise<void> {
  const { kind, script, luck } = job;
  const tunnel = kind === "socket dropped" ? await Tunnel.open(agent) : undefined;
  const disturbances: Partial<Record<Job["kind"], (client: ChildProcess) => unknown>> = {
    "runner killed": () => killRunner(luck),
    "socket dropped": () => tunnel?.cut(),
    "Ctrl+C": (client) => client.kill("SIGINT"),
    "client killed": (client) => client.kill("SIGKILL"),
  };
  const disturbance = disturbances[kind];
  const outcome = await runOnAgent(script, {
    url: tunnel?.url ?? agent.url,
    file: join(folder, `client_${client}.py`),
    flags: kind === "timed" ? ["--timings", "--compare"] : [],
    disturb: disturbance && ((client) => sleep(luck / 10).then(() => disturbance(client))),
  });
  tunnel?.close();
  judge(job, outcome);
}

/** The agent lets go of a client a moment after the client has ended. */
async function settle(): Promise<number[]> {
  const deadline = performance.now() + SETTLING_MS;
  for (let calm = 0; calm < 5 && performance.now() < deadline; await sleep(20)) {
    const isCalm = childrenOf(agent.id).length <= MOST_IDLE_RUNNERS && threadsOf(agent.id) === 1;
    calm = isCalm ? calm + 1 : 0;
  }
  const runners = childrenOf(agent.id);
  if (runners.length > MOST_IDLE_RUNNERS) verdict.fault(`${runners.length} runners are left`);
  return runners;
}

async function soakAgent(): Promise<void> {
  for (let stage = 0; stage < STAGES; stage++) {
    const jobs = runsOfStage(stage).map(planJob).values();
    const serve = async (_: unknown, client: number) => {
      for (const job of jobs) await perform(job, client);
    };
    await Promise.all(Array.from({ length: CLIENTS }, serve));
    const runners = await settle();
    judgeCasualties();
    verdict.read(GAUGES.memory, residentKiB(agent.id));
    verdict.read(GAUGES.descriptors, descriptorsOf(agent.id) - runners.length);
    verdict.read(GAUGES.threads, threadsOf(agent.id));
    verdict.endStage(stage);
  }
}

/** Among four clients no runner lives long enough to show a leak, so one client has one to itself. */
async function soakOneRunner(): Promise<void> {
  const alone = await AgentProcess.start([]);
  const [runner = 0] = childrenOf(alone.id);
  try {
    for (let stage = 0; stage < STAGES; stage++) {
      for (const run of runsOfStage(stage)) {
        const script = scaling(run, `scale_${run}`);
        const outcome = await runOnAgent(script, { url: alone.url, file: join(folder, "one.py") });
        if (isRight(script, outcome)) verdict.count("Right result, on the one runner");
        else reportFault({ run, kind: "new kernel", script, luck: 0 }, outcome);
      }
      verdict.read(GAUGES.runner, residentKiB(runner));
    }
  } finally {
    await alone.stop();
  }
}

try {
  await soakAgent();
  await soakOneRunner();
  verdict.conclude();
} finally {
  await agent.stop();
  rmSync(folder, { recursive: true });
}
