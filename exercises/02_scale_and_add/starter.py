import torch
import triton
import triton.language as tl


@triton.jit
def scale_add_kernel(x_ptr, y_ptr, out_ptr, a, n, BLOCK: tl.constexpr):
    offsets = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    mask = offsets < n
    # Load x and y, and store the result in place of this 0.
    tl.store(out_ptr + offsets, 0.0, mask=mask)


# Run does what follows, which is yours to change. Check launches the kernel by itself.
if __name__ == "__main__":
    x = torch.arange(6.0, device="cuda")
    out = torch.zeros_like(x)
    scale_add_kernel[(2,)](x, torch.ones_like(x), out, 10.0, 6, BLOCK=4)
    print(out)
