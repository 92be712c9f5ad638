import triton
from checker import Case, blank, check, random


def case(about, M, N, BM, BN):
    x, y = random(M), random(N)
    arguments = dict(x_ptr=x, y_ptr=y, out_ptr=blank(M, N), M=M, N=N, BM=BM, BN=BN)
    grid = (triton.cdiv(M, BM), triton.cdiv(N, BN))
    return Case(about, grid, arguments, {"out_ptr": x[:, None] * y})


def cases():
    yield case("one square tile", 8, 8, 8, 8)
    yield case("several tiles, wider than they are high", 16, 64, 8, 16)
    yield case("tiles reach past the right edge", 32, 21, 16, 8)
    yield case("tiles reach past both edges", 37, 50, 16, 32)


check("outer_kernel", cases())
