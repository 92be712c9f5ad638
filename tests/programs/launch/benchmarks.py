"""do_bench's summaries and perf_report's table."""
import torch
import triton

calls = []
times = triton.testing.do_bench(lambda: calls.append(1), rep=10_000, return_mode="all")
assert len(calls) == len(times) + 1 and min(times) > 0
median, least, most = triton.testing.do_bench(list, quantiles=[0.5, 0, 1])
assert least <= median <= most

calls.clear()
triton.testing.do_bench(lambda: calls.append(1), warmup=0, rep=0)
assert calls == [1]


@triton.testing.perf_report(
    triton.testing.Benchmark(
        x_names=["M", "N"],
        x_vals=[2, (30, 4)],
        line_arg="divisor",
        line_vals=[1, 7],
        line_names=["Whole", "Seventh"],
        ylabel="GB/s",
        plot_name="areas",
        args={"offset": 0.5},
    )
)
def area(M, N, divisor, offset):
    return M * N / divisor + offset, 0, 0


area.run(print_data=True)

triton.testing.assert_close(torch.tensor([1.0, 2.005]), torch.tensor([1.0, 2.0]))
try:
    triton.testing.assert_close(torch.tensor([1.0]), 1.1)
except AssertionError:
    print("ok")
