import triton
import triton.language as tl


@triton.jit
def copy_kernel(x_ptr, out_ptr, M, N, row_stride, column_stride, TILE: tl.constexpr):
    rows = (tl.program_id(0) * TILE + tl.arange(0, TILE))[:, None]
    columns = (tl.program_id(1) * TILE + tl.arange(0, TILE))[None, :]
    mask = (rows < M) & (columns < N)
    x = tl.load(x_ptr + rows * row_stride + columns * column_stride, mask=mask)
    tl.store(out_ptr + rows * N + columns, x, mask=mask)
