import triton
import triton.language as tl


@triton.jit
def matmul_kernel(a_ptr, b_ptr, c_ptr, M, N, K, TILE: tl.constexpr, BK: tl.constexpr):
    rows = (tl.program_id(0) * TILE + tl.arange(0, TILE))[:, None]
    columns = (tl.program_id(1) * TILE + tl.arange(0, TILE))[None, :]
    total = tl.zeros((TILE, TILE), dtype=tl.float32)
    for start in range(0, K, BK):
        k = start + tl.arange(0, BK)
        a_mask = (rows < M) & (k[None, :] < K)
        b_mask = (k[:, None] < K) & (columns < N)
        a_tile = tl.load(a_ptr + rows * K + k[None, :], mask=a_mask, other=0.0)
        b_tile = tl.load(b_ptr + k[:, None] * N + columns, mask=b_mask, other=0.0)
        total = tl.dot(a_tile, b_tile, total)
    tl.store(c_ptr + rows * N + columns, total, mask=(rows < M) & (columns < N))
