import triton
from checker import Case, blank, check, random


def case(about, x):
    M, N = x.shape
    strides = dict(row_stride=x.stride(0), column_stride=x.stride(1))
    arguments = dict(x_ptr=x, out_ptr=blank(M, N), M=M, N=N, **strides, TILE=16)
    grid = (triton.cdiv(M, 16), triton.cdiv(N, 16))
    return Case(about, grid, arguments, {"out_ptr": x.clone()})


def cases():
    yield case("a whole matrix", random(20, 35))
    yield case("the left part of a wider matrix", random(20, 50)[:, :30])
    yield case("a transpose", random(40, 18).T)
    yield case("every second row and third column", random(40, 60)[::2, ::3])


check("copy_kernel", cases())
