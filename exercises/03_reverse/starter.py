import torch
import triton
import triton.language as tl


@triton.jit
def reverse_kernel(x_ptr, out_ptr, n, BLOCK: tl.constexpr):
    offsets = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    mask = offsets < n
    # This is a plain copy. Change where it reads.
    tl.store(out_ptr + offsets, tl.load(x_ptr + offsets, mask=mask), mask=mask)


# Run does what follows, which is yours to change. Check launches the kernel by itself.
if __name__ == "__main__":
    x = torch.arange(10.0, device="cuda")
    out = torch.zeros_like(x)
    reverse_kernel[(3,)](x, out, 10, BLOCK=4)
    print(out)
