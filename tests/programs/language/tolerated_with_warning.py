"""What Triton 3.6 refuses or leaves undefined, but has one clear meaning: here it only warns."""
# Triton's interpreter cannot check this: it has no libdevice.
import torch
import triton
import triton.language as tl


@triton.jit
def count_down(out, n, stride):
    steps = 0
    while n > 0:
        n -= 1
        steps += 1
    tl.store(out + stride.to(tl.int64), steps)


@triton.jit
def last_counters(out, n):
    for i in range(2, n, 3):
        pass
    for j in range(n, 0, -4):
        tl.store(out, i)
    while False:
        tl.store(out, -1)
    if n > 0:
        tl.store(out + 1, j)
    tl.store(out + 2, tl.extra.libdevice.pow(2.0, (i - j).to(tl.int16)))


# An argument equal to 1 is a constant.
out = torch.zeros(3, dtype=torch.int32, device="cuda")
count_down[(1,)](out, 1, 1)
count_down[(1,)](out, 5, 2)
assert out.tolist() == [0, 1, 5]

last_counters[(1,)](out, 11)
assert out.tolist() == [8, 3, 32]
print("ok")
