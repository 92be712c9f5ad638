// Small scripts whose right result holds the run's number, so that no run can pass on another's.

import { IMPORTS } from "../browser/scripts.ts";
import { below, oneOf } from "./plan.ts";

export interface Script {
  readonly source: string;
  /** All that it prints. */
  readonly output: string;
  /** Part of the error that ends it, if one does. */
  readonly error?: string;
}

const sumBelow = (count: number) => (count * (count - 1)) / 2;

/** Launches the kernel `name` on the tensor `out_RUN`, as often as asked. */
export function scaling(run: number, name = "scale", launches = 1): Script {
  const [size, factor] = [1 + below(300), 2 + below(50)];
  const source = `${IMPORTS}
@triton.jit
def ${name}(x, out, n, factor, B: tl.constexpr):
    i = tl.program_id(0) * B + tl.arange(0, B)
    tl.store(out + i, tl.load(out + i, i < n) + tl.load(x + i, i < n) * factor, i < n)

x = torch.arange(${size}, device="cuda")
out_${run} = torch.full_like(x, ${run})
print("run ${run}", flush=True)
for _ in range(${launches}):
    ${name}[(triton.cdiv(${size}, 128),)](x, out_${run}, ${size}, ${factor}, 128, num_warps=1)
print(out_${run}.sum().item())
`;
  return { source, output: `run ${run}\n${size * run + launches * factor * sumBelow(size)}\n` };
}

function oneKernel(run: number, body: string, after = ""): string {
  return `${IMPORTS}
@triton.jit(debug=True)
def work(x, n):
    ${body}

x = torch.ones(65536, device="cuda")
print("run ${run}", flush=True)
work[(1,)](x, ${run * 16 + 1}, num_warps=1)
${after}
`;
}

function product(run: number): Script {
  const body = `at = x + tl.arange(0, 16)[:, None] * 16 + tl.arange(0, 16)[None, :]
    tl.store(at, tl.dot(tl.load(at), tl.load(at)) + n)`;
  const output = `run ${run}\n${run * 16 + 17}\n`;
  return { source: oneKernel(run, body, "print(int(x[255]))"), output };
}

function printing(run: number): Script {
  const output = `run ${run}\npid (0, 0, 0) idx () n: ${run * 16 + 1}\n`;
  return { source: oneKernel(run, 'tl.device_print("n", n)'), output };
}

/** Its objects are freed only by the collector of cycles. */
function cycles(run: number): Script {
  const source = `import torch
ring = [[torch.full((1000,), ${run})] for _ in range(20)]
for link in ring:
    link.append(ring)
print("run ${run}")
print(sum(link[0][0].item() for link in ring))
`;
  return { source, output: `run ${run}\n${20 * run}\n` };
}

export function sound(run: number): Script {
  return oneOf([scaling, scaling, product, printing, cycles])(run);
}

export function faulty(run: number): Script {
  const output = `run ${run}\n`;
  const store = "tl.store(x, n)";
  const [body, after, error] = oneOf([
    [store, "raise ValueError(int(x[0]))", `ValueError: ${run * 16 + 1}`],
    [store, "torch.testing.assert_close(x, torch.ones_like(x))", "not close"],
    [`tl.static_assert(False, "no ${run}")`, "", `no ${run}`],
    ['tl.device_assert(n < 0, "too large")', "", "too large"],
  ] as const);
  return { source: oneKernel(run, body, after), output, error };
}

/** What its `error` is depends on where it runs. */
export function straying(run: number, error: string): Script {
  return { source: oneKernel(run, "tl.store(x + (1 << 30), n)"), output: `run ${run}\n`, error };
}

export function charting(run: number): Script {
  const source = `import matplotlib.pyplot as plt
print("run ${run}")
plt.plot(range(50), [i * ${run} for i in range(50)])
plt.title("chart_${run}")
plt.show()
`;
  return { source, output: `run ${run}\n` };
}

export function endless(run: number): Script {
  const body = "while tl.load(x, volatile=True) != 0:\n        pass";
  return { source: oneKernel(run, body), output: `run ${run}\n` };
}

/** It catches what Stop raises. */
export function stubborn(run: number): Script {
  const source = `import time
print("run ${run}")
while True:
    try:
        while True:
            time.sleep(0.05)
    except KeyboardInterrupt:
        pass
`;
  return { source, output: `run ${run}\n` };
}
