import torch
import triton
import triton.language as tl


@triton.jit
def outer_kernel(x_ptr, y_ptr, out_ptr, M, N, BM: tl.constexpr, BN: tl.constexpr):
    rows = tl.program_id(0) * BM + tl.arange(0, BM)
    x = tl.load(x_ptr + rows, mask=rows < M)
    # This fills only the first column, and without y.
    tl.store(out_ptr + rows * N, x, mask=rows < M)


# Run does what follows, which is yours to change. Check launches the kernel by itself.
if __name__ == "__main__":
    x, y = torch.arange(1.0, 4, device="cuda"), torch.arange(1.0, 7, device="cuda")
    out = torch.zeros(3, 6, device="cuda")
    outer_kernel[(2, 2)](x, y, out, 3, 6, BM=2, BN=4)
    print(out)
