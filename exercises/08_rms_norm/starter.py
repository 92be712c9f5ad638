import torch
import triton
import triton.language as tl


@triton.jit
def rms_norm_kernel(x_ptr, w_ptr, out_ptr, width, eps, BLOCK: tl.constexpr):
    x_ptr += tl.program_id(0) * width
    out_ptr += tl.program_id(0) * width
    # This works only for short rows of small numbers.
    columns = tl.arange(0, BLOCK)
    mask = columns < width
    x = tl.load(x_ptr + columns, mask=mask, other=0.0)
    scale = tl.rsqrt(tl.sum(x * x, axis=0) / width + eps)
    tl.store(out_ptr + columns, x * scale * tl.load(w_ptr + columns, mask=mask), mask=mask)


# Run does what follows, which is yours to change. Check launches the kernel by itself.
if __name__ == "__main__":
    x = torch.full((2, 6), 3.0, device="cuda")
    out = torch.zeros_like(x)
    rms_norm_kernel[(2,)](x, torch.arange(6.0, device="cuda"), out, 6, 1e-6, BLOCK=4)
    print(out)
