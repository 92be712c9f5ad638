import torch
import triton
from checker import Case, Rule, blank, check, random


def case(about, M, N, K):
    a, b = random(M, K, dtype=torch.float16), random(K, N, dtype=torch.float16)
    arguments = dict(a_ptr=a, b_ptr=b, c_ptr=blank(M, N), M=M, N=N, K=K, TILE=32, BK=16)
    grid = (triton.cdiv(M, 32), triton.cdiv(N, 32))
    return Case(about, grid, arguments, {"c_ptr": a.float() @ b.float()}, tolerance=1e-3)


def cases():
    yield case("one tile and one step", 32, 32, 16)
    yield case("one tile and four steps", 32, 32, 64)
    yield case("several tiles", 64, 96, 48)
    yield case("the last step reaches past K", 32, 64, 41)
    yield case("tiles reach past every edge", 45, 70, 100)


NO_DOT = "without tl.dot the kernel leaves the tensor cores idle."
check("matmul_kernel", cases(), Rule("tt.dot", range(1, 100), NO_DOT))
