import torch
import triton
import triton.language as tl


@triton.jit
def reverse(x, out, N: tl.constexpr):
    at = tl.arange(0, N)
    tl.store(out + at, tl.gather(tl.load(x + at), N - 1 - at, 0))


x = torch.arange(32768, device="cuda")
out = torch.zeros_like(x)
try:
    reverse[(1,)](x, out, N=32768, num_warps=32)
    raise AssertionError("256 KiB of shared memory were granted")
except triton.runtime.errors.OutOfResources as problem:
    assert "shared memory" in str(problem), problem

# More than the 48 KiB that a kernel has without asking.
reverse[(1,)](x, out, N=8192, num_warps=32)
assert torch.equal(out[:8192], x[:8192].flip(0))
print("ok")
