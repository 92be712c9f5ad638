"""A descriptor's sizes and strides are specialised as integer arguments are."""

import torch
import triton
from triton.tools.tensor_descriptor import TensorDescriptor


@triton.jit
def double(tiles):
    tiles.store([0, 0], tiles.load([0, 0]) * 2)


for rows, columns, aligned in [(32, 32, 3), (9, 32, 2), (9, 20, 0)]:
    x = torch.ones(rows, columns, device="cuda")
    kernel = double[(1,)](TensorDescriptor.from_tensor(x, [32, 32]))
    assert kernel.asm["ttir"].count("tt.divisibility = 16") == aligned, kernel.asm["ttir"]
    assert torch.equal(x, torch.full_like(x, 2))
print("ok")
