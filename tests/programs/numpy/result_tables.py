import pandas as pd
import triton

table = pd.DataFrame([{"name": "add", "ms": 0.5, "n": 8}, {"name": "matmul", "ms": 2.25, "n": 16}])
table["rate"] = table["n"] / table["ms"]
assert table.shape == (2, 4) and list(table["name"]) == ["add", "matmul"]
assert str(table.round(2)).splitlines() == [
    "     name    ms   n   rate",
    "0     add  0.50   8  16.00",
    "1  matmul  2.25  16   7.11",
]
assert table[["ms"]].to_string(index=False, float_format="%.1f").split() == ["ms", "0.5", "2.2"]
assert table[["n"]].to_markdown(index=False).split()[:3] == ["|", "n", "|"]

sweep = triton.testing.Benchmark(["n"], [1, 2], "factor", [3, 4], ["A", "B"], "sweep", {}, ylabel="ms")
results = triton.testing.perf_report(sweep)(lambda n, factor: n * factor).run(return_df=True)
assert list(results.columns) == ["n", "A (ms)", "B (ms)"] and results["B (ms)"].tolist() == [4, 8]
print("ok")
