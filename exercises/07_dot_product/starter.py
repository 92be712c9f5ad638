import torch
import triton
import triton.language as tl


@triton.jit
def dot_kernel(x_ptr, y_ptr, total_ptr, n, BLOCK: tl.constexpr):
    offsets = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    x = tl.load(x_ptr + offsets, mask=offsets < n, other=0.0)
    # This forgets y, and each program overwrites the others.
    tl.store(total_ptr, tl.sum(x, axis=0))


# Run does what follows, which is yours to change. Check launches the kernel by itself.
if __name__ == "__main__":
    x = torch.arange(10.0, device="cuda")
    total = torch.zeros(1, device="cuda")
    dot_kernel[(3,)](x, x, total, 10, BLOCK=4)
    print(total, "should be", x @ x)
