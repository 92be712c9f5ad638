"""A function that maps elements may load, even from a tensor that its program then changes."""
import torch
import triton
import triton.language as tl


@triton.jit
def fetch(pointer):
    return tl.load(pointer)


@triton.jit
def increment(data, before):
    offsets = tl.program_id(0) * 4 + tl.arange(0, 4)
    old = tl.map_elementwise(fetch, data + offsets)
    tl.store(data + offsets, old + 1, mask=offsets % 3 != 0)
    tl.store(before + offsets, old)


start = torch.arange(1024, dtype=torch.float32, device="cuda")
data, before = start.clone(), torch.empty_like(start)
increment[(256,)](data, before)
assert torch.equal(before, start)
assert torch.equal(data, start + (start % 3 != 0))
print("ok")
