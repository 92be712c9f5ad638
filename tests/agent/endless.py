"""A script whose kernel never ends. It says `started` just before that launch."""

import torch
import triton
import triton.language as tl


@triton.jit
def take(lock):
    while tl.atomic_cas(lock, 0, 1) != 0:
        pass


lock = torch.zeros(1, device="cuda", dtype=torch.int32)
take[(1,)](lock)
print("started", flush=True)
take[(1,)](lock)
