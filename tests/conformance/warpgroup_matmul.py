"""Products for which Triton picks, on sm_90, each form of `wgmma` and each swizzle."""

import torch
import triton
import triton.language as tl


@triton.jit
def tile(base, rows, columns, WIDTH: tl.constexpr, HEIGHT: tl.constexpr, BY_COLUMNS: tl.constexpr):
    if BY_COLUMNS:
        return tl.load(base + rows[:, None] + columns[None, :] * HEIGHT)
    return tl.load(base + rows[:, None] * WIDTH + columns[None, :])


@triton.jit
def matmul(a, b, c, SHAPE: tl.constexpr, BY_COLUMNS: tl.constexpr, NEGATES: tl.constexpr):
    M: tl.constexpr = SHAPE[0]
    N: tl.constexpr = SHAPE[1]
    STEP: tl.constexpr = SHAPE[2]
    rows, columns = tl.arange(0, M), tl.arange(0, N)
    total = tl.zeros((M, N), c.dtype.element_ty)
    for start in range(0, 4 * STEP, STEP):
        k = start + tl.arange(0, STEP)
        left = tile(a, rows, k, 4 * STEP, M, BY_COLUMNS[0])
        right = tile(b, k, columns, N, 4 * STEP, BY_COLUMNS[1])
        # A computed operand comes from registers.
        total = tl.dot(-left if NEGATES else left, right, total, out_dtype=c.dtype.element_ty)
    tl.store(c + rows[:, None] * N + columns[None, :], total)


def check(dtype, shape, by_columns=(False, True), negates=False, out=torch.float32, **options):
    m, n, step = shape
    # Small integers, so that every sum is exact.
    a, b = (torch.randint(-3, 4, size, device="cuda") for size in ((m, 4 * step), (4 * step, n)))
    stored = [(x.t() if flip else x).contiguous().to(dtype) for x, flip in zip((a, b), by_columns)]
    c = torch.empty(m, n, dtype=out, device="cuda")
    matmul[(1,)](*stored, c, shape, by_columns, negates, **options)
    expected = (-a if negates else a).double() @ b.double()
    assert torch.equal(c.double(), expected), (dtype, shape, by_columns, negates, options)


for width in (16, 32, 64, 128):
    check(torch.float16, (64, 32, width))
    check(torch.bfloat16, (128, width, 32), by_columns=(True, False), num_stages=1)
check(torch.float16, (64, 64, 32), out=torch.float16)
check(torch.float16, (64, 128, 64), by_columns=(False, False), num_warps=8, num_stages=4)
check(torch.float32, (64, 32, 16))
check(torch.int8, (64, 64, 64), out=torch.int32)
check(torch.float8_e5m2, (64, 32, 32))
if triton.runtime.driver.active.get_current_target().arch >= 89:
    check(torch.float8_e4m3fn, (64, 32, 128))
# With more stages, Triton 3.6 overwrites the registers of A in flight.
in_registers = {"negates": True, "num_stages": 1}
check(torch.float16, (128, 128, 32), num_warps=8, **in_registers)
check(torch.float32, (64, 32, 32), by_columns=(False, False), **in_registers)
check(torch.int8, (64, 32, 32), by_columns=(True, False), out=torch.int32, **in_registers)
print("ok")
