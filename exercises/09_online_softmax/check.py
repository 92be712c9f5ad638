import torch
from checker import Case, Rule, blank, check, random


def case(about, x):
    rows, width = x.shape
    arguments = dict(x_ptr=x, out_ptr=blank(rows, width), width=width, BLOCK=32)
    return Case(about, (rows,), arguments, {"out_ptr": torch.softmax(x, dim=1)})


def cases():
    yield case("rows that fit in one block", random(4, 20))
    yield case("rows whose maximum rises in each block", random(3, 128).sort().values)
    yield case("long rows that end within a block", 3 * random(3, 1100))
    yield case("values near 500, where exp overflows", random(2, 70) + 500)
    yield case("values near -500, where exp gives 0", random(2, 70) - 500)


PASSES = "the kernel has more than two loads. Find the maximum and the sum in the same loop."
check("softmax_kernel", cases(), Rule("tt.load", range(3), PASSES))
