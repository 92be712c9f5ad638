"""NaN in minimum, maximum, clamp, comparisons and reductions, with and without propagate_nan."""
# Triton's own interpreter is no reference here: it always propagates NaN through minimum, maximum and clamp.
import torch
import triton
import triton.language as tl


@triton.jit
def limits(a_ptr, b_ptr, out, POLICY: tl.constexpr):
    i = tl.arange(0, 4)
    a, b = tl.load(a_ptr + i), tl.load(b_ptr + i)
    tl.store(out + i, tl.minimum(a, b, propagate_nan=POLICY))
    tl.store(out + 4 + i, tl.maximum(a, b, propagate_nan=POLICY))
    tl.store(out + 8 + i, tl.clamp(a, -1.0, 2.0, propagate_nan=POLICY))


@triton.jit
def compare(a_ptr, b_ptr, flags, folded):
    i = tl.arange(0, 4)
    a, b = tl.load(a_ptr + i), tl.load(b_ptr + i)
    tl.store(flags + i, a == a)
    tl.store(flags + 4 + i, a != b)
    tl.store(flags + 8 + i, (a < b) | (a >= b))
    tl.store(flags + 12 + i, a.to(tl.int1))
    tl.store(folded, tl.max(a))
    tl.store(folded + 1, tl.min(b))
    tl.store(folded + 2, tl.sum(a))
    tl.store(folded + 3, tl.sum(tl.maximum(a, 0.0)))


def same(got, want):
    torch.testing.assert_close(got, torch.tensor(want, dtype=got.dtype, device="cuda"), equal_nan=True)


nan = float("nan")
for dtype in (torch.float32, torch.float16):
    a = torch.tensor([nan, 5.0, nan, -3.0], dtype=dtype, device="cuda")
    b = torch.tensor([1.0, nan, nan, 4.0], dtype=dtype, device="cuda")
    out = torch.empty((3, 4), dtype=dtype, device="cuda")

    limits[(1,)](a, b, out, tl.PropagateNan.NONE)
    same(out, [[1, 5, nan, -3], [1, 5, nan, 4], [-1, 2, -1, -1]])
    limits[(1,)](a, b, out, tl.PropagateNan.ALL)
    same(out, [[nan, nan, nan, -3], [nan, nan, nan, 4], [nan, 2, nan, -1]])

    flags = torch.empty((4, 4), dtype=torch.bool, device="cuda")
    folded = torch.empty(4, device="cuda")
    compare[(1,)](a, b, flags, folded)
    assert flags.int().tolist() == [[0, 1, 0, 1], [1, 1, 1, 1], [0, 0, 0, 1], [1, 1, 1, 1]]
    same(folded, [5, 1, nan, 5])
print("ok")
