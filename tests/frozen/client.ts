// A program written against the first release's JavaScript API. It must go on compiling and
// running unchanged. See docs/compatibility.md.

import {
  AccessFlag,
  Agent,
  CellFlag,
  type Chart,
  type Diagnostic,
  indexAt,
  Kernelpad,
  type Listing,
  NO_PROGRAM,
  type Progress,
  programAt,
  type RunOptions,
  type RunReport,
  SECTOR_BYTES,
  type Stream,
  sizeOfBands,
} from "kernelpad";

export type {
  Access,
  AccessMark,
  AccessSite,
  Analyser,
  Analysis,
  Band,
  Breakpoint,
  BreakpointStatus,
  CallSite,
  ChartAxis,
  ChartImage,
  ChartValue,
  Clock,
  Comparison,
  Completion,
  Completions,
  Control,
  ControlChoice,
  Counts,
  DebugOptions,
  DebugPlace,
  DebugState,
  Difference,
  FileText,
  Finding,
  FindingPlace,
  Fix,
  GpuInfo,
  GpuTiming,
  Grid,
  HeatMap,
  Hover,
  InlayHint,
  Interval,
  Launch,
  LaunchArgument,
  LineCounts,
  Measurement,
  Mismatch,
  Move,
  Picture,
  PictureArea,
  PictureCell,
  PictureFilter,
  PictureImage,
  PictureOptions,
  PictureTensor,
  Plot,
  Position,
  Problem,
  Profile,
  Range,
  RefusedConfig,
  ReplayOptions,
  Roofline,
  RunResult,
  RunSettings,
  Series,
  SignatureHelp,
  Slice,
  Specialization,
  StackFrame,
  Statistics,
  StepOptions,
  Stray,
  Subject,
  TensorEntry,
  TensorLayout,
  TextEdit,
  Tile,
  TileId,
  TimedConfig,
  Timing,
  Touch,
  TritonInfo,
  TritonProblem,
  TritonTiming,
  Tuning,
  ValueWindow,
  Variable,
} from "kernelpad";

/** The files of scripts/, by name without ".py". */
export type Scripts = Record<"double" | "stray" | "race" | "tuned" | "suite", string>;

const CHARTS = `import matplotlib.pyplot as plt
figure, (left, right) = plt.subplots(1, 2)
figure.suptitle("Both")
left.plot([1, 2], [3, float("nan")], "o--", color="#123456", label="line")
left.bar(["a"], [5], width=0.5)
left.set_title("Left")
left.set_xlabel("x")
left.set_yscale("log")
left.set_ylim(1, 9)
left.legend()
right.imshow([[1, 2]], cmap="gray")
plt.show()
`;

function needed<Value>(value: Value | null | undefined): Value {
  if (value === null || value === undefined) throw new Error("A result is missing");
  return value;
}

const nameOfRejection = (promise: Promise<unknown>) =>
  promise.then(String, (error: Error) => error.name);

async function gather(kernelpad: Kernelpad, source: string, options: RunOptions = {}) {
  const printed: Record<Stream, string> = { stdout: "", stderr: "" };
  const diagnostics: Diagnostic[] = [];
  const result = await kernelpad.run(source, {
    onOutput: (text, stream) => {
      printed[stream] += text;
    },
    onDiagnostic: (diagnostic) => diagnostics.push(diagnostic),
    ...options,
  });
  return { ...result, ...printed, diagnostics };
}

/** The lines of the script that the listing's lines with these words come from. */
function linesWith(words: string, { text, sourceLines }: Listing): number[] {
  const lines = text.split("\n");
  return [...new Set(sourceLines.filter((_, index) => lines[index]?.includes(words)))];
}

async function stopping(kernelpad: Kernelpad, source: string) {
  const stopper = new AbortController();
  let progress: Progress | undefined;
  const { status } = await kernelpad.run(source.replace("(2,)", "(10**9,)"), {
    signal: stopper.signal,
    onProgress: (news) => {
      progress ??= news;
      stopper.abort();
    },
  });
  return { status, progress: needed<Progress>(progress) };
}

async function running(kernelpad: Kernelpad, { stray, race, tuned, suite, double }: Scripts) {
  const charts: Chart[] = [];
  await kernelpad.run(CHARTS, { onChart: (chart) => charts.push(chart) });
  const error = await gather(kernelpad, stray, { fileName: "mine.py", strayLoads: "error" });
  const imported = { files: { "kernels.py": double }, subject: "kernels.py", inspect: true };
  return {
    charts,
    error,
    retried: await gather(kernelpad, stray, needed(error.diagnostics[0]?.retryWith)),
    finding: await gather(kernelpad, race, { check: true }),
    automatic: (await kernelpad.run(race, { check: "auto", threads: kernelpad.threads })).status,
    tf32: (await gather(kernelpad, tuned, { tf32: true, threads: 1 })).stdout,
    modes: [
      (await kernelpad.run(suite, { mode: "script" })).status,
      (await kernelpad.run(suite, { mode: "tests" })).status,
      (await kernelpad.run(suite, { mode: "auto" })).status,
    ],
    importedLine: (await kernelpad.run("import kernels", imported)).report?.launches[0]?.line,
    stopped: await stopping(kernelpad, race),
    wrongOption: await nameOfRejection(kernelpad.run("", { threads: 0 })),
  };
}

async function analysing({ analyser }: Kernelpad, source: string) {
  const inLoad = { line: 14, column: 16 };
  const { range, items } = await analyser.complete(source, inLoad);
  const help = needed(await analyser.signature(source, { line: 15, column: 29 }));
  const answers = {
    hints: (await analyser.check(source)).hints,
    problems: (await analyser.check(source.replace("tl.load", "tl.laod"))).problems,
    hover: await analyser.hover(source, { line: 14, column: 6 }),
    completions: { range, items: items.filter(({ label }) => label === "load") },
    help,
    definition: await analyser.definition(source, { line: 15, column: 24 }),
    controls: await analyser.controls(source),
  };
  analyser.forget();
  return { ...answers, hintsAfterForgetting: (await analyser.check(source)).hints.length };
}

async function reading({ analyser }: Kernelpad) {
  const { problems, ignored } = await analyser.check("%time\nprint(“a”)\n");
  return {
    decoded: await analyser.read(new Uint8Array([0xfe, 0xff, 0, 0xe9])),
    refused: await analyser.read(new Uint8Array([0x0a, 0x23, 0xe9]), "mine.py"),
    fixes: problems.flatMap(({ fixes }) => fixes),
    ignored,
  };
}

async function inspecting(report: RunReport) {
  const mismatch = needed(report.mismatch);
  const { actual, expected } = mismatch;
  const slice = { rowAxis: 1, columnAxis: null, index: [1, 0], rows: [1, 3] } as const;
  const map = await report.heatMap(mismatch, { columns: [0, 3] }, 2, 2);
  const window = await report.values(actual, slice);
  return {
    loadLines: linesWith("tt.load", await report.ttir(0)),
    statistics: await report.statistics(mismatch),
    tolerant: await report.statistics({ actual, expected, rtol: 0, atol: 3, equalNan: true }),
    map: { ...map, values: [...map.values], flags: [...map.flags] },
    window: { ...window, flags: [...window.flags] },
    profile: await report.profile(0, { signal: new AbortController().signal }),
    noSuchTensor: await nameOfRejection(report.statistics(99)),
  };
}

async function picturing(report: RunReport) {
  const picture = await report.picture(0, { partial: false });
  const tensor = needed(picture.tensors[0]);
  const end = { row: sizeOfBands(tensor.rows), column: sizeOfBands(tensor.columns) };
  const filter = { show: "reads", lastProgram: 1, litProgram: 1, litSites: [0] } as const;
  const image = await picture.image(0, { begin: { row: 0, column: 0 }, end }, 8, 8, filter);
  const found = needed(await picture.find(0, 2));
  return {
    picture,
    image: { ...image, programs: [...image.programs], flags: [...image.flags] },
    found,
    index: indexAt(tensor, found.cell),
    touches: await picture.touches(found.tensor, found.cell),
  };
}

async function debugging(report: RunReport) {
  const breakpoints = [
    { line: 15, file: "script.py", condition: "i == 5" },
    { line: 14, condition: "absent" },
  ];
  const stop = await report.debug({ launch: 0, step: "breakpoint" }, { breakpoints });
  const { tile } = needed(stop.frames[0]?.variables.find(({ name }) => name === "tile"));
  const places = [
    await report.step(stop, "into"),
    await report.step(stop, "over", { backwards: true }),
    await report.step(stop, "out"),
    await report.step({ launch: 0, program: [1], step: 0 }, "continue", { breakpoints }),
    await report.debug({ launch: 0, step: "last" }),
    await report.debug({ launch: 0, program: [1], line: 14, accesses: 0, rounds: 0, byte: 16 }),
  ];
  return {
    stop,
    tile: (await report.values(needed(tile).id, {})).texts,
    places: places.map(({ program, step, stepCount, kind, frames }) => {
      return { program, step, stepCount, kind, lines: frames.map(({ site }) => site.start.line) };
    }),
  };
}

async function failing(kernelpad: Kernelpad, source: string) {
  const report = needed((await kernelpad.run(source, { inspect: true })).report);
  const { strays, problem } = await report.picture(0);
  const { failure, memoryAccesses } = await report.debug({ launch: 0, step: "failure" });
  return { strays, problem, failure, memoryAccesses };
}

async function onAgent(kernelpad: Kernelpad, source: string, url: string) {
  const agent = await Agent.connect(url);
  const options = { agent, compare: true, withTriton: true, inspect: true };
  const result = await kernelpad.run(source, options);
  const { text } = await needed(result.report).ttir(0);
  const { release, warning = "" } = await agent.triton;
  return {
    agent: { gpu: agent.gpu, missing: agent.missing, release, warning },
    hasItsHost: agent.host === new URL(url).host,
    result,
    storeLines: linesWith("st.global", await agent.compile(text, 80)),
    tritonsStoreLines: linesWith("st.global", await agent.compileWithTriton(text, 80, "script.py")),
    malformedUrl: await nameOfRejection(Agent.connect("not a URL")),
  };
}

/** Gives one result for each sample `api-NAME` in results/. */
export async function useTheApi(scripts: Scripts, agentUrl: string) {
  const kernelpad = await Kernelpad.load();
  const source = `${scripts.double}torch.testing.assert_close(out, x)\n`;
  const report = needed((await kernelpad.run(source, { inspect: true })).report);
  const results = {
    report: { report, ...(await inspecting(report)) },
    picture: await picturing(report),
    debugger: await debugging(report),
    analyser: await analysing(kernelpad, source),
    files: await reading(kernelpad),
    failure: await failing(kernelpad, scripts.stray),
    runs: await running(kernelpad, scripts),
    agent: await onAgent(kernelpad, scripts.tuned, agentUrl),
  };
  const expired = await nameOfRejection(report.ttir(0));
  kernelpad.dispose();
  const disposed = await nameOfRejection(kernelpad.run(""));
  const constants = { AccessFlag, CellFlag, NO_PROGRAM, SECTOR_BYTES };
  const program = programAt([2, 3, 4], 11);
  return { ...results, rest: { expired, disposed, constants, program } };
}
