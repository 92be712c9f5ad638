"""A descriptor's gather, scatter and atomics, which all keep within the tensor."""
# Triton's interpreter cannot check this: it has no descriptor atomics.
import torch
import triton
import triton.language as tl


@triton.jit
def move_rows(src, dst, picks):
    source = tl.make_tensor_descriptor(src, [6, 12], [12, 1], [1, 8])
    target = tl.make_tensor_descriptor(dst, [7, 8], [8, 1], [1, 8])
    lanes = tl.arange(0, 8)
    target.scatter(source.gather(tl.load(picks + lanes), 8), 7 - lanes, 0)


@triton.jit
def update(cells):
    table = tl.make_tensor_descriptor(cells, [6, 3], [4, 1], [1, 4])
    value = (tl.arange(0, 4) + tl.program_id(0))[None, :]
    table.atomic_add([0, 0], value)
    table.atomic_min([1, 0], value)
    table.atomic_max([2, 0], value * 3)
    table.atomic_and([3, 0], value)
    table.atomic_or([4, 0], value)
    table.atomic_xor([5, 0], value)


triton.set_allocator(lambda size, alignment, stream: torch.empty(size, dtype=torch.int8, device="cuda"))
src = torch.arange(1.0, 73.0, device="cuda").view(6, 12)
dst = torch.full((8, 8), -1.0, device="cuda")
move_rows[(1,)](src, dst, torch.tensor([0, 5, -1, 2, 6, 2, 1, 3], dtype=torch.int32, device="cuda"))
assert dst[:, 0].tolist() == [45, 21, 33, 0, 33, 0, 69, -1] and (dst[:7, 4:] == 0).all()

cells = torch.full((6, 4), 6, dtype=torch.int32, device="cuda")
update[(2,)](cells)
assert cells.tolist() == [[7, 9, 11, 6], [0, 1, 2, 6], [6, 6, 9, 6], [0, 0, 2, 6], [7, 7, 7, 6], [7, 5, 7, 6]]
print("ok")
