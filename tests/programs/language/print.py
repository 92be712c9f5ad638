"""device_print (decimal and hex), print, static_print and passing asserts; output is in lang_print.stdout."""
# Triton's own interpreter is no reference here: it runs there, but prints in its own format.
import torch
import triton
import triton.language as tl


@triton.jit
def chatter(ints, floats, N: tl.constexpr):
    tl.static_assert(N % 2 == 0, "N must be even")
    i = tl.arange(0, N)
    k = tl.load(ints + tl.program_id(0) * N + i)
    tl.static_print(f"N is {N},", "elements are", k.dtype)
    tl.device_assert(k != 0, "zero in the input")
    assert tl.sum(k) < 1000, "sum too large"
    tl.device_print("k", k)
    if tl.program_id(0) == 1:
        tl.device_print("second program")
        tl.device_print("bits", k, hex=True)
        tl.device_print("grid: ", i[:, None] * 10 + i[None, :])
        tl.device_print("pair", tl.load(floats), k.to(tl.uint8))
        print("positive", k > 0)


ints = torch.tensor([1, 2, 255, -4], dtype=torch.int32, device="cuda")
chatter[(2,)](ints, torch.tensor([0.375], device="cuda"), N=2, debug=True)
torch.cuda.synchronize()
print("ok")
