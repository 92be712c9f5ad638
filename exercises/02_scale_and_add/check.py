import triton
from checker import Case, blank, check, random


def case(about, a, n, block):
    x, y = random(n), random(n)
    arguments = dict(x_ptr=x, y_ptr=y, out_ptr=blank(n), a=a, n=n, BLOCK=block)
    return Case(about, (triton.cdiv(n, block),), arguments, {"out_ptr": a * x + y})


def cases():
    yield case("one whole block", 2.0, 16, 16)
    yield case("several whole blocks", -0.5, 256, 64)
    yield case("the last block reaches past the end", 3.25, 777, 128)


check("scale_add_kernel", cases())
