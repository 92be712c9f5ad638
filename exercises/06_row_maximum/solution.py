import triton
import triton.language as tl


@triton.jit
def maximum_kernel(x_ptr, out_ptr, width, BLOCK: tl.constexpr):
    row = tl.program_id(0)
    columns = tl.arange(0, BLOCK)
    x = tl.load(x_ptr + row * width + columns, mask=columns < width, other=-float("inf"))
    tl.store(out_ptr + row, tl.max(x, axis=0))
