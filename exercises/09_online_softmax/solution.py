import triton
import triton.language as tl


@triton.jit
def softmax_kernel(x_ptr, out_ptr, width, BLOCK: tl.constexpr):
    x_ptr += tl.program_id(0) * width
    out_ptr += tl.program_id(0) * width

    peak = -float("inf")
    mass = 0.0
    for start in range(0, width, BLOCK):
        columns = start + tl.arange(0, BLOCK)
        x = tl.load(x_ptr + columns, mask=columns < width, other=-float("inf"))
        new_peak = tl.maximum(peak, tl.max(x, axis=0))
        mass = mass * tl.exp(peak - new_peak) + tl.sum(tl.exp(x - new_peak), axis=0)
        peak = new_peak

    for start in range(0, width, BLOCK):
        columns = start + tl.arange(0, BLOCK)
        x = tl.load(x_ptr + columns, mask=columns < width)
        tl.store(out_ptr + columns, tl.exp(x - peak) / mass, mask=columns < width)
