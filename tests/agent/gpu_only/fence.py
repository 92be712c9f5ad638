"""A fence in inline PTX is kept, though nothing uses its result."""

import torch
import triton
import triton.language as tl


@triton.jit
def publish(data, flag):
    tl.store(data + tl.arange(0, 128), 1)
    tl.inline_asm_elementwise("membar.gl; mov.u32 $0, 0;", "=r", [], tl.int32, False, 1)
    tl.atomic_xchg(flag, 1, sem="relaxed")


memory = torch.zeros(2, 128, dtype=torch.int32, device="cuda")
ptx = publish[(1,)](memory[0], memory[1]).asm["ptx"]
assert ptx.index("st.global") < ptx.index("fence.acq_rel") < ptx.index("atom.")
assert memory.sum() == 129
print("ok")
