import torch
import triton
import triton.language as tl


@triton.jit
def last_wins(out):
    tl.store(out + 1, tl.program_id(0))


last_wins[(2,)](torch.zeros(2, dtype=torch.int32, device="cuda"))
