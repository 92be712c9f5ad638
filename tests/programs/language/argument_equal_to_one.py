"""Real Triton refuses these for an argument of 1, which it makes a constant; here they only warn."""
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


out = torch.zeros(3, dtype=torch.int32, device="cuda")
count_down[(1,)](out, 1, 1)
count_down[(1,)](out, 5, 2)
assert out.tolist() == [0, 1, 5]
print("ok")
