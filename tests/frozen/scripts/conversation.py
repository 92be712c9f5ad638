"""Its results are exact, and its last kernel never ends."""

import torch
import triton
import triton.language as tl


@triton.jit
def later(a, b):
    return tl.maximum(a, b)


@triton.jit
def rows(x, out, n, B: tl.constexpr):
    row, total = tl.program_id(0), tl.zeros([B], tl.float32)
    for start in range(0, n, B):
        i = start + tl.arange(0, B)
        total += tl.load(x + row * n + i, mask=i < n, other=0.0)
    if row > 0:
        total = tl.where(total > 9, tl.associative_scan(total, 0, later), tl.abs(-total))
    tl.store(out + row, tl.sum(total).to(tl.int32))


@triton.jit
def product(x, out):
    tile = tl.load(tl.make_block_ptr(x, (16, 16), (16, 1), (0, 0), (16, 16), (1, 0)))
    tl.store(out + tl.arange(0, 16), tl.max(tl.dot(tile, tl.trans(tile)), 1))


@triton.jit(debug=True)
def indirect(table, n):
    pointer = tl.load(table).to(tl.pointer_type(tl.int32))
    tl.device_print("was", tl.atomic_add(pointer + tl.arange(0, 2), n), hex=True)
    tl.device_assert(n < 5, "too large")


@triton.jit
def spin(flag, offset):
    while tl.load(flag + offset, volatile=True) != 0:
        pass


sums = torch.zeros(2, dtype=torch.int32, device="cuda")
rows[(2,)](torch.arange(20.0, device="cuda"), sums, 10, 8, num_warps=1)
x = (torch.arange(256, device="cuda") % 7).half()
product[(1,)](x, torch.zeros(16, device="cuda"), num_warps=2, num_stages=2)
table = torch.tensor([sums.data_ptr()], device="cuda")
indirect[(1,)](table, 3)
for fails in (lambda: indirect[(1,)](table, 7), lambda: spin[(1,)](sums, 1 << 30)):
    try:
        fails()
    except Exception as error:
        print(type(error).__name__)
flag = torch.tensor([0, 0, 0, 1], device="cuda")
spin[(1,)](flag, 2)
print("Press Ctrl+C", flush=True)
spin[(1,)](flag, 3)
