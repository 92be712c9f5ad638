"""A sweep that outlasts the time allowed keeps the points that it has measured."""

import os

import triton

measured = []
sweep = triton.testing.Benchmark(["n"], [1, 2, 3], "line", ["a", "b"], ["A", "B"], "sweep", {})


@triton.testing.perf_report(sweep)
def benchmark(n, line):
    measured.append(f"{n}{line}")
    return triton.testing.do_bench(lambda: None, rep=1, measure_time_with_hooks=True)


benchmark.run()
assert measured == ["1a", "1b", "2a", "2b", "3a", "3b"]

os.environ["KERNELPAD_SWEEP_SECONDS"] = "-1"
measured.clear()
benchmark.run()
assert measured == ["1a", "1b"]
print("ok")
