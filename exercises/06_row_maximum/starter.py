import torch
import triton
import triton.language as tl


@triton.jit
def maximum_kernel(x_ptr, out_ptr, width, BLOCK: tl.constexpr):
    row = tl.program_id(0)
    # This takes the row's first element, instead of its largest.
    tl.store(out_ptr + row, tl.load(x_ptr + row * width))


# Run does what follows, which is yours to change. Check launches the kernel by itself.
if __name__ == "__main__":
    x = torch.tensor([[1.0, 5.0, 2.0], [-7.0, -3.0, -4.0]], device="cuda")
    out = torch.zeros(2, device="cuda")
    maximum_kernel[(2,)](x, out, 3, BLOCK=4)
    print(out)
