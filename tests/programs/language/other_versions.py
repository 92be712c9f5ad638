"""Spellings from before and after Triton 3.6, and private names that libraries import."""

import torch
import triton
import triton.language as tl
from triton.language.standard import _log2, zeros_like
from triton.tools.experimental_descriptor import create_2d_tma_descriptor


@triton.jit
def newer(x_ptr, out):
    offsets = tl.arange(0, 2)[:, None] * 4 + tl.arange(0, 4)
    x = tl.load(x_ptr + offsets)
    tl.store(out + tl.arange(0, 16), tl.ravel(tl.cat(x, -x, dim=1)))
    tl.store(out + 16 + tl.arange(0, 16), tl.ravel(tl.cat(x, -x)))
    tl.store(out + 32 + offsets, tl.squeeze(tl.unsqueeze(x, 1), -2) + zeros_like(x))
    tl.store(out + 40 + tl.arange(0, 2), tl.topk(tl.ravel(x), 2, descending=False))
    levels: tl.constexpr = _log2(x.numel)
    tl.store(out + 42 + tl.arange(0, 1 << (levels - 2)), tl.math.pow(2.0, 3.0))


x = torch.tensor([[5.0, 1, 4, 8], [7, 2, 6, 3]], device="cuda")
out = torch.empty(44, device="cuda")
newer[(1,)](x, out)
expected = [torch.cat([x, -x], 1), torch.cat([x, -x]), x, x.new_tensor([1, 2, 8, 8])]
assert out.equal(torch.cat([part.flatten() for part in expected]))


@triton.jit
def read_corner(descriptor, out):
    block = tl._experimental_descriptor_load(descriptor, [2, 8], [4, 8], tl.float32)
    tl.store(out + tl.arange(0, 32), tl.ravel(block))


matrix = torch.arange(64.0, device="cuda").view(4, 16)
read_corner[(1,)](create_2d_tma_descriptor(matrix.data_ptr(), 4, 16, 4, 8, 4), out)
assert out[:16].equal(matrix[2:, 8:].flatten()) and not out[16:32].any()
print("ok")
