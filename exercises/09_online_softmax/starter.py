import torch
import triton
import triton.language as tl


@triton.jit
def softmax_kernel(x_ptr, out_ptr, width, BLOCK: tl.constexpr):
    x_ptr += tl.program_id(0) * width
    out_ptr += tl.program_id(0) * width
    # This takes the softmax of each block, instead of the whole row's.
    for start in range(0, width, BLOCK):
        columns = start + tl.arange(0, BLOCK)
        weights = tl.exp(tl.load(x_ptr + columns, mask=columns < width, other=-float("inf")))
        tl.store(out_ptr + columns, weights / tl.sum(weights, axis=0), mask=columns < width)


# Run does what follows, which is yours to change. Check launches the kernel by itself.
if __name__ == "__main__":
    x = torch.arange(6.0, device="cuda").view(1, 6)
    out = torch.zeros_like(x)
    softmax_kernel[(1,)](x, out, 6, BLOCK=4)
    print(out, torch.softmax(x, dim=1), sep="\n")
