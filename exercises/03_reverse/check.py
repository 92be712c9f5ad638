import triton
from checker import Case, blank, check, random


def case(about, n, block):
    x = random(n)
    arguments = dict(x_ptr=x, out_ptr=blank(n), n=n, BLOCK=block)
    return Case(about, (triton.cdiv(n, block),), arguments, {"out_ptr": x.flip(0)})


def cases():
    yield case("one whole block", 8, 8)
    yield case("several blocks, which change places too", 128, 32)
    yield case("the last block reaches past the end", 301, 64)


check("reverse_kernel", cases())
