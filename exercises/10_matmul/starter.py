import torch
import triton
import triton.language as tl


@triton.jit
def matmul_kernel(a_ptr, b_ptr, c_ptr, M, N, K, TILE: tl.constexpr, BK: tl.constexpr):
    rows = (tl.program_id(0) * TILE + tl.arange(0, TILE))[:, None]
    columns = (tl.program_id(1) * TILE + tl.arange(0, TILE))[None, :]
    total = tl.zeros((TILE, TILE), dtype=tl.float32)
    # Walk along K here, and add a product of two tiles to `total` at each step.
    tl.store(c_ptr + rows * N + columns, total, mask=(rows < M) & (columns < N))


# Run does what follows, which is yours to change. Check launches the kernel by itself.
if __name__ == "__main__":
    a = torch.arange(6, device="cuda").view(2, 3).half()
    b = torch.arange(12, device="cuda").view(3, 4).half()
    c = torch.zeros(2, 4, device="cuda")
    matmul_kernel[(1, 1)](a, b, c, 2, 4, 3, TILE=16, BK=16)
    print(c, a @ b, sep="\n")
