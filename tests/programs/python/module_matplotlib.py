"""A script that plots runs to its end, and its charts are of a size that the page can draw."""

import math

import _audience
import matplotlib
import matplotlib.pyplot as plt

matplotlib.use("Agg")
plt.rcParams["font.size"] = 9
figure, (left, right) = plt.subplots(1, 2, figsize=(8, 4))
(line,) = left.plot([1, 2], [3, 4], label="kernel")
right.xaxis.set_label_text("size")
assert len(plt.subplots(2, 3)[1].flatten()) == 6
plt.show()

charts = []
_audience.sees_charts, _audience.show_chart = lambda: True, charts.append


def shown():
    plt.show()
    return [(each["x"], each["y"]) for plot in charts[-1]["plots"] for each in plot["series"]]


plt.plot([[1, 10], [2, 20]], [[3, 5], [4, 6]])
plt.plot([[1, 10], [2, 20]], [7, 8])
plt.scatter([[1, 2]], [[3, 4]])
assert shown() == [([1, 2], [3, 4]), ([10, 20], [5, 6]), ([1, 2], [7, 8]), ([10, 20], [7, 8]), ([1, 2], [3, 4])]

errors = [at % 7 for at in range(50_000)]
errors[12_347], errors[30_003], errors[41_111] = 99, -99, math.nan
plt.plot(errors)
plt.plot(range(15_000))
(x, y), (_, short) = shown()
assert len(short) == 15_000 and 5_000 < len(x) <= 25_000 and x == sorted(x)
assert {0, 12_347, 30_003, 41_111, 49_999} <= set(x)
assert str([float(errors[int(at)]) for at in x]) == str(y)

plt.plot([range(1_200)] * 2)
plt.xticks(range(1_000))
assert len(shown()) == 1_000 and len(charts[-1]["plots"][0]["x"]["ticks"]) == 200
plt.subplots(10, 10)
assert shown() == [] and len(charts[-1]["plots"]) == 64
print("ok")
