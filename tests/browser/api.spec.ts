import type { Chart, Diagnostic, Kernelpad, Progress, RunOptions, RunResult } from "kernelpad";
import { expect, test } from "./fixtures.ts";
import { DOUBLING, ENDLESS_KERNEL, IMPORTS, MISMATCH, STRAY_LOAD } from "./scripts.ts";

type Outcome = RunResult & { stdout: string; stderr: string; diagnostics: Diagnostic[] };

declare global {
  var kernelpad: Kernelpad;
  /** Runs a script and gathers all that comes of it. */
  var gather: (source: string, options?: RunOptions) => Promise<Outcome>;
}

test.beforeEach(async ({ page, apiSite }) => {
  await page.goto(`${apiSite}api/index.js`);
  await page.evaluate(async () => {
    const api: typeof import("kernelpad") = await import(location.href);
    globalThis.kernelpad = await api.Kernelpad.load();
    globalThis.gather = async (source, options) => {
      const seen = { stdout: "", stderr: "", diagnostics: [] as Diagnostic[] };
      const result = await kernelpad.run(source, {
        onOutput: (text, stream) => {
          seen[stream] += text;
        },
        onDiagnostic: (diagnostic) => seen.diagnostics.push(diagnostic),
        ...options,
      });
      return { ...result, ...seen };
    };
  });
});

test("a flood of output arrives whole and in order", async ({ page }) => {
  const source = "import sys\nfor i in range(50000): print(i)\nprint('é' * 99999, file=sys.stderr)";
  const { stdout, stderr } = await page.evaluate((source) => gather(source), source);
  expect(stdout).toBe(Array.from({ length: 50000 }, (_, i) => `${i}\n`).join(""));
  expect(stderr).toBe(`${"é".repeat(99999)}\n`);
});

test("a file is read into text, or into a diagnostic", async ({ page }) => {
  const read = (...bytes: number[]) =>
    page.evaluate((bytes) => kernelpad.analyser.read(new Uint8Array(bytes), "a.py"), bytes);
  expect(await read(0xfe, 0xff, 0, 0xe9)).toEqual({ text: "é" });
  const { problem } = await read(0x0a, 0x23, 0xe9);
  expect(problem?.path).toMatchObject([{ file: "a.py", start: { line: 2, column: 2 } }]);
});

test("a diagnostic is data, with a way past a stray load", async ({ page }) => {
  const outcome = await page.evaluate((source) => gather(source, { fileName: "a.py" }), STRAY_LOAD);
  expect(outcome.status).toBe("failed");
  expect(outcome.diagnostics).toMatchObject([
    { severity: "error", retryWith: { strayLoads: "warn" } },
  ]);
  expect(outcome.diagnostics[0]?.path[0]).toEqual({
    file: "a.py",
    function: "first_eight",
    start: { line: 7, column: 12 },
    end: { line: 7, column: 40 },
  });
});

test("a script imports the files that it is given", async ({ page }) => {
  const { stdout } = await page.evaluate(() =>
    gather("import sizes\nprint(sizes.BLOCK)", { files: { "sizes.py": "BLOCK = 64" } }),
  );
  expect(stdout).toBe("64\n");
});

test("runs take turns, each from a clean state", async ({ page }) => {
  const source =
    "import torch\nprint(hasattr(torch, 'mark'), torch.rand(1).item())\ntorch.mark = 1";
  const [first, second] = await page.evaluate(
    (source) => Promise.all([gather(source), gather(source)]),
    source,
  );
  expect(first.stdout).toMatch(/^False 0\.49/);
  expect(second.stdout).toBe(first.stdout);
  // An idle worker makes the next run's interpreter ahead of time.
  await page.waitForTimeout(300);
  expect((await page.evaluate((source) => gather(source), source)).stdout).toBe(first.stdout);
});

test("tf32 cuts the inputs of a dot", async ({ page }) => {
  const source = `${IMPORTS}
@triton.jit
def square(x):
    at = x + tl.arange(0, 16)[:, None] * 16 + tl.arange(0, 16)[None, :]
    tl.store(at, tl.dot(tl.load(at), tl.load(at)))

x = torch.eye(16, device="cuda") * (1 + 2**-20)
square[(1,)](x)
print(x[0, 0].item() == 1)`;
  const outcomes = await page.evaluate(
    (source) => Promise.all([gather(source), gather(source, { tf32: true })]),
    source,
  );
  expect(outcomes.map(({ stdout }) => stdout)).toEqual(["False\n", "True\n"]);
});

test("other threads join a run that never yields", async ({ page }) => {
  test.skip((await page.evaluate(() => kernelpad.threads)) < 2, "needs two cores");
  // On one thread the programs always draw their tickets in order, and this never ends.
  const source = `${IMPORTS}
@triton.jit
def draw(counter, tickets, x):
    tl.store(x + tl.program_id(0), tl.sum(tl.sin(tl.arange(0, 4096) * tl.load(x + tl.program_id(0)))))
    tl.store(tickets + tl.program_id(0), tl.atomic_add(counter, 1))

in_order = torch.arange(512, dtype=torch.int32, device="cuda")
tickets = in_order.clone()
while torch.equal(tickets, in_order):
    draw[(512,)](torch.zeros_like(tickets), tickets, torch.ones(512, device="cuda"))`;
  expect(await page.evaluate((source) => gather(source), source)).toMatchObject({ status: "ok" });
});

test("memory above 2 GB works, and is given back", async ({ page }) => {
  const source = `import torch
blocks = [torch.empty(700 << 20, dtype=torch.uint8) for _ in range(4)]
print(str(blocks[-1][-4:].fill_(7).sum().item()) * 200_000)`;
  const outcomes = await page.evaluate(
    (source) => Promise.all([gather(source), gather(source)]),
    source,
  );
  for (const { stdout } of outcomes) expect(stdout).toBe(`${"28".repeat(200_000)}\n`);
});

test("an aborted signal stops a run before it starts", async ({ page }) => {
  const outcome = await page.evaluate(() => gather("print(1)", { signal: AbortSignal.abort() }));
  expect(outcome).toMatchObject({ status: "stopped", stdout: "" });
});

test("dispose stops a run and refuses more", async ({ page }) => {
  const outcome = await page.evaluate(
    (source) => gather(source, { onOutput: () => kernelpad.dispose() }),
    ENDLESS_KERNEL,
  );
  expect(outcome.status).toBe("stopped");
  await expect(page.evaluate(() => gather(""))).rejects.toThrow("disposed");
});

test("a wrong option is named", async ({ page }) => {
  await expect(page.evaluate(() => gather("", { threads: 0 }))).rejects.toThrow("threads");
  const options = JSON.parse('{"strayLoads": "ignore"}');
  await expect(page.evaluate((options) => gather("", options), options)).rejects.toThrow(
    "strayLoads",
  );
  for (const files of ["null", '["a.py"]', '{"a.py": 1}']) {
    const outcome = page.evaluate((files) => gather("", { files: JSON.parse(files) }), files);
    await expect(outcome).rejects.toThrow("files must be");
  }
});

for (const [place, ending] of Object.entries({
  "host code": "while True: pass",
  "a kernel": ENDLESS_KERNEL.replace('print("launching")', ""),
})) {
  test(`the end of a flood arrives while ${place} runs on`, async ({ page }) => {
    const source = `for i in range(5000): print(i)\n${ending}`;
    const { status } = await page.evaluate((source) => {
      const stop = new AbortController();
      let printed = "";
      const onOutput = (text: string) => {
        printed += text;
        if (printed.endsWith("4999\n")) stop.abort();
      };
      return kernelpad.run(source, { signal: stop.signal, onOutput });
    }, source);
    expect(status).toBe("stopped");
  });
}

test("the analyser learns from a run, and answers during the next", async ({ page }) => {
  const answers = await page.evaluate(async (source) => {
    const { analyser } = kernelpad;
    const before = await analyser.check(source.replace("tl.load", "tl.lod"));
    await kernelpad.run(source, { inspect: true });
    void kernelpad.run("while True: pass");
    const after = await analyser.check(source.replace("tile * 2", "tile + tl.arange(0, 8)"));
    const hover = await analyser.hover(source, { line: 9, column: 6 });
    const controls = await analyser.controls(source);
    analyser.forget();
    return { before, after, hover, controls, forgotten: await analyser.check(source) };
  }, DOUBLING);
  expect(answers.before.problems).toMatchObject([
    { path: [{ start: { line: 9, column: 15 } }], fixes: [{ edits: [{ text: "load" }] }] },
  ]);
  expect(answers.after.problems).toMatchObject([{ kind: "CompilationError" }]);
  expect(answers.hover?.code).toBe("tile: float32[128]");
  expect(answers.controls).toMatchObject([{ name: "BLOCK", value: "128" }, { name: "num_warps" }]);
  expect(answers.forgotten).toEqual({ problems: [], hints: [], ignored: [] });
});

test("a report shows launches and a mismatch until the next run", async ({ page }) => {
  const seen = await page.evaluate(async (source) => {
    const { report } = await kernelpad.run(source, { inspect: true });
    if (!report?.mismatch) throw new Error("no mismatch");
    const { launches, mismatch } = report;
    const map = await report.heatMap(mismatch, {}, 1, 2);
    const { texts } = await report.values(mismatch.actual, { rows: [1, 2], columns: [0, 2] });
    const { sourceLines } = await report.ttir(0);
    const nameOfFailure = () => report.statistics(99).catch((error) => error.name);
    const failures = [await nameOfFailure()];
    await kernelpad.run("");
    failures.push(await nameOfFailure());
    return {
      launches,
      mismatch,
      cells: [...map.values, ...map.flags],
      texts,
      sourceLines,
      failures,
    };
  }, MISMATCH);
  expect(seen).toMatchObject({
    launches: [{ kernel: "double", line: 14, grid: [5, 1, 1], clock: "interpreter" }],
    mismatch: { worstIndex: [13, 7] },
    cells: [-1, -50, 8, 8],
    texts: ["60", "62"],
    failures: ["RangeError", "ExpiredError"],
  });
  expect(seen.sourceLines).toContain(9);
});

test("a long launch reports its progress, and its end", async ({ page }) => {
  const source = `${IMPORTS}
@triton.jit
def count(total):
    tl.atomic_add(total, 1)

count[(1 << 30, 1024)](torch.zeros(1, device="cuda"))`;
  const reports = await page.evaluate(async (source) => {
    const stop = new AbortController();
    const reports: Progress[] = [];
    const onProgress = (progress: Progress) => {
      reports.push(progress);
      stop.abort();
    };
    await kernelpad.run(source, { signal: stop.signal, onProgress });
    return reports;
  }, source);
  expect(reports[0]?.done).toBeLessThan(2 ** 40);
  expect(reports.at(-1)).toEqual({ kernel: "count", done: 2 ** 40, total: 2 ** 40 });
});

test("a file of tests runs as pytest would, and its plots arrive as data", async ({ page }) => {
  const source = `import matplotlib.pyplot as plt
def test_plot():
    plt.plot([3, 4])
    plt.show()`;
  const { stdout, charts } = await page.evaluate(async (source) => {
    const charts: Chart[] = [];
    const outcome = await gather(source, { mode: "auto", onChart: (chart) => charts.push(chart) });
    return { ...outcome, charts };
  }, source);
  expect(stdout).toContain("1 passed");
  expect(charts).toMatchObject([{ plots: [{ series: [{ x: [0, 1], y: [3, 4] }] }] }]);
});

test("a tensor too large for memory is an ordinary error", async ({ page }) => {
  const { status, diagnostics } = await page.evaluate(() =>
    gather("import torch\ntorch.ones(1 << 33)", { inspect: true }),
  );
  expect(status).toBe("failed");
  expect(diagnostics).toMatchObject([{ kind: "OutOfMemoryError" }]);
});

test("a report replays a launch for its picture and its profile", async ({ page }) => {
  const seen = await page.evaluate(async (source) => {
    const api: typeof import("kernelpad") = await import(location.href);
    const { report } = await gather(source, { inspect: true });
    if (!report) throw new Error("There is no report");
    const picture = await report.picture(0);
    const spot = await picture.find(1, 400);
    const tensor = picture.tensors[1];
    if (!spot || !tensor) throw new Error("The element is not in the picture");
    const area = { begin: { row: 4, column: 7 }, end: { row: 5, column: 9 } };
    const image = await picture.image(1, area, 8, 8, { litProgram: 1 });
    return {
      index: api.indexAt(tensor, spot.cell),
      touches: (await picture.touches(1, spot.cell)).touches,
      line: picture.sites[1]?.path[0]?.start,
      programs: [...image.programs],
      areLit: [...image.flags].map((flags) => Boolean(flags & api.AccessFlag.lit)),
      total: (await report.profile(0)).total,
      refusal: await report.profile(1).catch((error) => error.name),
    };
  }, DOUBLING);
  expect(seen).toMatchObject({
    index: [13, 10],
    touches: [{ program: 3, site: 1, accesses: 2, lane: "live" }],
    line: { line: 10, column: 5 },
    programs: [0, 1],
    areLit: [false, true],
    total: { loadedBytes: 2400, storedBytes: 2400, flops: 640, maskedLanes: 80 },
    refusal: "RangeError",
  });
});
