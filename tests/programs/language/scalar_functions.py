"""map_elementwise with branches, loops and packing, and a combine function that branches."""
# Triton's interpreter cannot check this: it has no map_elementwise.
import torch
import triton
import triton.language as tl


@triton.jit
def gcd_and_steps(a, b):
    steps = 0
    while b != 0:
        a, b = b, a % b
        steps += 1
    return a, steps


@triton.jit
def order_pair(a, b):
    if a > b:
        return b, a
    return a, b


@triton.jit
def larger_magnitude(a, b):
    if tl.abs(b) > tl.abs(a):
        return b
    return a


@triton.jit
def run(src, out):
    i = tl.arange(0, 8)
    x = tl.load(src + i)
    divisors, steps = tl.map_elementwise(gcd_and_steps, tl.abs(x), 12)
    tl.store(out + i, divisors)
    tl.store(out + 8 + i, steps)
    # A GPU needs a whole pack in each thread, so this tile is larger.
    wide = tl.arange(0, 512)
    ordered, = tl.map_elementwise(order_pair, tl.load(src + wide % 8), pack=2)
    tl.store(out + 16 + wide, ordered, mask=wide < 8)
    tl.store(out + 24 + i, tl.associative_scan(x, 0, larger_magnitude))


out = torch.empty((4, 8), dtype=torch.int32, device="cuda")
run[(1,)](torch.tensor([8, -9, 7, 24, -30, 0, 5, 31], dtype=torch.int32, device="cuda"), out)
assert out.tolist() == [[4, 3, 1, 12, 6, 12, 1, 1], [3, 3, 5, 1, 2, 1, 4, 5],
                        [-9, 8, 7, 24, -30, 0, 5, 31], [8, -9, -9, 24, -30, -30, -30, 31]]
print("ok")
