import triton
from checker import Case, blank, check, random


def case(about, x):
    rows, width = x.shape
    arguments = dict(x_ptr=x, out_ptr=blank(rows), width=width, BLOCK=triton.next_power_of_2(width))
    return Case(about, (rows,), arguments, {"out_ptr": x.amax(dim=1)})


def cases():
    yield case("rows that fill the block", random(6, 32))
    yield case("rows that are shorter than the block", random(20, 70))
    yield case("negative rows, where the padding must not win", random(5, 12) - 10)
    yield case("very negative rows", (random(4, 5) - 10) * 1e30)


check("maximum_kernel", cases())
