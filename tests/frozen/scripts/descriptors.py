import torch
import triton
import triton.language as tl
from triton.tools.tensor_descriptor import TensorDescriptor


@triton.jit
def copy(tiles, out, n):
    made = tl.make_tensor_descriptor(out, [n, 8], [8, 1], [8, 8])
    made.store([0, 0], tiles.load([2, 0]) * 2)
    made.atomic_add([0, 0], tiles.load([0, 0]))


triton.set_allocator(lambda size, *_: torch.empty(size, dtype=torch.int8, device="cuda"))
x = torch.arange(64.0, device="cuda").view(8, 8)
out = torch.zeros_like(x)
copy[(1,)](TensorDescriptor.from_tensor(x, [8, 8]), out, 7)
print(out.sum().item())
