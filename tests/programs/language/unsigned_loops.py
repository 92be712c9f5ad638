"""A loop compares its bounds as signed numbers, as on a GPU, even where its counter is unsigned."""
import torch
import triton
import triton.language as tl


@triton.jit
def count(out, low, high):
    top = high.to(tl.uint32)
    rising = 0
    for i in range(low, top):
        tl.static_assert(i.dtype == tl.uint32)
        rising += 1
    falling = 0
    for i in range(top - 1, -1, -1):
        falling = falling * 10 + i.to(tl.int32) + 1
    but_last = 0
    for _ in range(top - 1):
        but_last += 1
    tl.store(out, rising)
    tl.store(out + 1, falling)
    tl.store(out + 2, but_last)


out = torch.zeros(3, dtype=torch.int32, device="cuda")
count[(1,)](out, -2, 3)
assert out.tolist() == [5, 321, 2]
count[(1,)](out, 0, 0)
assert out.tolist() == [0, 0, 0]
print("ok")
