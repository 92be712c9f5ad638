"""Forms that TTIR can only spell in a roundabout way, for tests/conformance/check_ttir.py too."""
import torch
import triton
import triton.language as tl


@triton.jit
def scalars(out, a, b):
    left, right = tl.split(tl.join(a, b) * 2)
    tl.store(out, left - right)
    tl.store(out + 1, tl.reshape(tl.full((1,), a, tl.int32), ()) + (a > b).to(tl.int32))
    tl.store(out + (tl.zeros((), tl.uint8) + 200), ~a)


@triton.jit
def größe(out, länge):
    done = 0
    while tl.load(out) < länge:
        tl.store(out, tl.load(out) + 1)
    for _ in range(länge.to(tl.int64), 0, -2):
        done += 1
    tl.store(out + 1, done)


@triton.jit
def through(src, dst, VIA: tl.constexpr, ROUNDING: tl.constexpr):
    i = tl.arange(0, 2)
    tl.store(dst + i, tl.load(src + i).to(VIA, fp_downcast_rounding=ROUNDING).to(tl.float32))


out = torch.zeros(256, dtype=torch.int32, device="cuda")
scalars[(1,)](out, 7, 3)
assert out[[0, 1, 200]].tolist() == [8, 8, -8]
größe[(1,)](out, 11)
assert out[:2].tolist() == [11, 6]

dst = torch.empty(2, device="cuda")
for source in (torch.float32, torch.float64):
    src = torch.tensor([1.4999, -0.75], dtype=source, device="cuda")
    for via in (tl.float16, tl.bfloat16, tl.float8e5, tl.float8e4nv):
        through[(1,)](src, dst, via, "rtz")
        assert 1.25 <= dst[0] < 1.5 and dst[1] == -0.75
        through[(1,)](src, dst, via, "rtne")
        assert dst.tolist() == [1.5, -0.75]
print("ok")
