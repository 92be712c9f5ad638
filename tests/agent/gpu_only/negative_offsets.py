"""`%` rounds towards zero, so a vector must not span offsets that the kernel made negative."""

import torch
import triton
import triton.language as tl


@triton.jit
def negated(number):
    return -number


@triton.jit
def fold(middle, out, count, HOW: tl.constexpr):
    lanes = tl.arange(0, 512)
    if HOW == "quotient":
        start = count // -1
    elif HOW == "reduction":
        start = tl.min(lanes - count)
    elif HOW == "float":
        start = (count * -1.0).to(tl.int32)
    else:
        start = tl.min(tl.map_elementwise(negated, tl.minimum(lanes, count)))
    tl.store(out + lanes, tl.load(middle + (start * 16 + lanes) % 16))


numbers = torch.arange(-32, 32, dtype=torch.int32, device="cuda")
expected = torch.fmod(torch.arange(512, dtype=torch.int32, device="cuda") - 7 * 16, 16)
for how in ("quotient", "reduction", "float", "map"):
    out = torch.zeros_like(expected)
    fold[(1,)](numbers[32:], out, 7, how)
    assert torch.equal(out, expected), how
print("ok")
